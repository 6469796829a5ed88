<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/grammars">
    <file>student.ebnf</file>
  </gresource>
</gresources>
