// A binary fraction. Each digit's weight is passed down, and the sum comes back up.
// Try:  .101  with -a ll1
grammar Binary;

fraction returns [double v]
    : '.' digits[0.5]                 { $v = $digits.v; }
    ;
digits[double weight] returns [double v]
    : bit rest=digits[$weight / 2]    { $v = $bit.v * $weight + $rest.v; }
    |                                 { $v = 0; }
    ;
bit returns [int v]
    : '0'                             { $v = 0; }
    | '1'                             { $v = 1; }
    ;
