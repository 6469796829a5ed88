# What every theme starts from. A theme may set any of these keys, and those of light.yml.

fonts:
  prose: Inter
  symbols: Inter
  code: DejaVu Sans Mono, monospace

shapes:
  nonterminal: round # round, rounded or square
  terminal: rounded
  nodes: solid # solid or outline

# In pixels at 1080p.
lines:
  edge: 3.25
  active-edge: 6
  outline: 2.5

pace:
  motion: 0.8 # seconds
  rest: 1.6 # the least, in seconds
  reading: 40 # characters a second, by which the rest grows under a long caption
  ending: 1.5 # seconds added to the last rest
  quick: 0.5 # the share of the motion that a step takes within a long run of unit rules
  quick-rest: 0.15 # its rest, in seconds

easing: smooth # smooth, gentle, brisk or linear

# A text may use the placeholders that it has here, in any order, or leave them out.
wording:
  counter: "{method} · step {step} of {steps}"
  counter-unnumbered: "{method}"
  token: "{symbol}"
  token-with-text: "{symbol} “{text}”"
  token-with-string: "{symbol} {text}"
  comma: ", "
  or: " or "
  or-others: " or {count} others"

  # Bottom-up parsing
  opening: "Bottom-up parsing with {method}"
  opening-reason: >
    The stack always holds a viable prefix. Its top state and the lookahead pick each move from the
    table.
  shift: "Shift {token}"
  shift-reason: >
    State {state} with lookahead {lookahead} says {cell}: push the token and go to state {target}.
  reduce: "Reduce by {rule}"
  reduce-reason: >
    State {state} with lookahead {lookahead} says {cell}: pop the handle, then go from state
    {uncovered} on {symbol} to state {target}.
  reduce-empty-reason: >
    State {state} with lookahead {lookahead} says {cell}: the handle is empty, so just go from state
    {uncovered} on {symbol} to state {target}.
  reduce-reason-lr0: >
    State {state} says {cell} whatever the lookahead: pop the handle, then go from state {uncovered}
    on {symbol} to state {target}.
  reduce-empty-reason-lr0: >
    State {state} says {cell} whatever the lookahead: the handle is empty, so just go from state
    {uncovered} on {symbol} to state {target}.
  reduce-chain: "Reduce {top} to {symbol}"
  reduce-chain-reason: >
    State {state} with lookahead {lookahead} says {cell}, the first of {count} unit rules that lead
    to {symbol} and state {target}.
  accept: "Accept"
  accept-reason: >
    State {state} with lookahead {lookahead} says {cell}: the whole input has been reduced to
    {start}.
  accept-reason-bison: >
    State {state} has the end marker behind it and says {cell}: the whole input has been reduced to
    {start}.

  # GLR
  glr-opening: "Generalised LR parsing"
  glr-opening-reason: >
    Where a cell holds several actions, the stack splits and tries them all. The trees go into one
    shared forest.
  glr-top: "The top {top}"
  glr-top-state: "State {state}"
  glr-a-shift: "shift"
  glr-and: " and "
  glr-and-more: " and more"
  glr-split: "Split · {move}"
  glr-split-reason: >
    {stack} with lookahead {lookahead} says {actions}: the stack splits to try each, first {cell}.
  glr-split-later-reason: >
    {stack} with lookahead {lookahead} said {actions}: this branch takes {cell}.
  glr-split-again-reason: >
    {stack} with lookahead {lookahead} said {actions}: {cell} applies along another path too.
  glr-path-reason: "This is another path down from the same top."
  glr-merge: "Merge · {move}"
  glr-merge-reason: "Another stack has reached the same state here, so they share one top."
  glr-share-reason: "The forest has this {symbol} already, and both stacks share it."
  glr-pack: "Ambiguity · {move}"
  glr-pack-reason: "One {symbol} already covers {text}, so that node now packs {count} readings."
  glr-merger: "%merge {function} keeps them."
  glr-die: "A branch dies"
  glr-die-reason: >
    {stack} has no action for lookahead {lookahead}, so this stack is dropped with all that only it
    had built.
  glr-prefer: "Prefer {rule}"
  glr-prefer-reason: >
    Of the readings of {text} as {symbol}, this has the highest %dprec, {rank}. Those with a lower one
    are dropped.
  glr-one-tree: "It has exactly one tree."
  glr-trees: "The forest holds {count} trees."
  glr-forest: "Shared packed forest"
  glr-stack: "Graph-structured stack"
  glr-stack-thinned: "not all its branches"
  glr-more: "+{count}"
  glr-readings: "×{count}"
  glr-loop: "↺ {symbol}"
  glr-gloss-readings: "Readings: {count}"

  # The trees of an ambiguous input
  trees-both: "The input has two parse trees"
  trees-some: "Trees {left} and {right} of {count}"
  trees-reason: "Each picks one reading at every ambiguous node. The ringed nodes are in only one of them."
  trees-title: "Tree {number}"
  trees-infinite: "infinitely many"
  trees-about: "about {whole}.{decimals} × 10{power}"
  thousands: ","

  # Top-down parsing
  opening-ll: "Top-down parsing with {method}"
  opening-reason-ll: >
    The stack starts with {top}. A nonterminal on top is expanded by the table; a terminal must
    match the lookahead.
  predict: "Predict {rule}"
  predict-first-reason: >
    Row {top} with lookahead {lookahead} says rule {cell}, since {lookahead} is in FIRST({body}).
  predict-empty-reason: >
    Row {top} with lookahead {lookahead} says rule {cell}, since {lookahead} is in FOLLOW({top}):
    nothing is pushed.
  predict-follow-reason: >
    Row {top} with lookahead {lookahead} says rule {cell}, since {body} can be empty and {lookahead}
    is in FOLLOW({top}).
  predict-chain: "Expand {top} to {symbol}"
  predict-chain-reason: >
    Row {top} with lookahead {lookahead} says rule {cell}, the first of {count} unit rules that lead
    to {symbol}.
  match: "Match {token}"
  match-reason: "The top of the stack and the lookahead are both {lookahead}: pop it and read on."
  accept-reason-ll: >
    The stack and the input have both reached the end marker: {start} derives the whole input.

  # Values
  value-up: "{symbol} gets the value {value}"
  value-up-reason: "All that the action of {rule} needs is known: {working}."
  value-down: "Pass {value} down to {symbol}"
  value-down-reason: "In {rule}, {symbol} inherits a value before its own work begins: {working}."
  value-copy-up: "Pass {value} up to {symbol}"
  value-copy-up-reason: "{rule} has no action here, so the value is handed on as it is."
  value-copy-down: "Pass {value} down to {symbol}"
  value-copy-down-reason: "{symbol} carries on with {rule}, starting from the value so far."
  value-effect: "Run an action of {rule}"
  value-effect-reason: "The parse has reached its place in the rule: {working}."
  value-unknown: "The value of {symbol} is unknown"
  value-unknown-reason: "The action of {rule} depends on something that cannot be evaluated."
  value-accepted: "Its value is {value}."
  value-fault: "{fault}"
  value-fault-reason: "The action of {rule} fails on this input: {working}."
  value-fault-token: "{fault}"
  value-fault-token-reason: "The token of {rule} has no value of its type."
  value-division-by-zero: "Division by zero"
  value-overflow: "Overflow"
  value-domain: "No such value"
  value-index: "Index out of range"
  value-raised: "The action reports an error"
  value-evaluation: "Evaluation"
  value-variables: "Variables"
  value-output: "Output"

  # Abstract trees
  ast-title: "Abstract tree"
  ast-more: "{count} more"
  ast-gloss: "{kind}: {text}"
  ast-gloss-empty: "{kind}"
  ast-overview: "The whole abstract tree"
  ast-overview-reason: "It says with {count} nodes what the parse tree said with {before}."
  melt-outline: "By rule"
  melt-opening: "The parse tree"
  melt-opening-reason: "Its {count} nodes record every rule and token. Many only served the parser."
  melt-rejected: "The input has errors, so this is what was built of it."
  melt-nothing: "Here nothing can be left out."
  melt-finished: "This is the abstract tree."
  melt-count: "{before} nodes become {count}."
  melt-going: "To go: {nodes}"
  melt-moving: " To change: {nodes}"
  melt-empty: "Drop what is empty"
  melt-empty-reason: "A branch that derives only ε says nothing."
  melt-empty-done: "The branches that held no token are gone."
  melt-tails: "Join each tail to what it continues"
  melt-tails-reason: "A tail holds the rest of a rule, apart from its start."
  melt-tails-done: "Each rule is in one piece, and a run of operators groups to the left."
  melt-lists: "Flatten the lists"
  melt-lists-reason: "Recursion is only the grammar’s way to repeat."
  melt-lists-done: "The items of a list are now siblings, in their order."
  melt-punctuation: "Drop the punctuation"
  melt-punctuation-reason: "These tokens guided the parser; the tree’s shape now does their work."
  melt-punctuation-done: "Each token that is left says something of its own."
  melt-chains: "Collapse the chains"
  melt-chains-reason: "A node that only stands for its one child adds nothing to it."
  melt-chains-done: "Each child has taken the place of the chain above it."
  melt-operators: "Lift the operators"
  melt-operators-reason: "An operator or keyword names its construct best."
  melt-operators-done: "Each operator now stands over its operands."
  melt-unused: "Drop what the actions ignore"
  melt-unused-reason: "No action puts these into the tree."
  melt-unused-done: "What is left goes into the tree, or carries a part of it."
  melt-passed: "Skip what only hands a value up"
  melt-passed-reason: "These rules build nothing: their value is their child’s."
  melt-passed-done: "Each value has taken the place of the chain above it."
  melt-built: "Run the actions"
  melt-built-reason: "Each call in an action makes a node."
  melt-built-done: "A node’s children are the arguments of its call."

  # Cells that had a choice
  precedence-shift: "{cell} wins over {rival}, as {lookahead} has higher precedence than {operator}."
  precedence-reduce: "{cell} wins over {rival}, as {operator} has higher precedence than {lookahead}."
  precedence-rule: "{cell} wins over {rival}, as its rule has the higher precedence."
  left-associative: "{cell} wins over {rival}, as {lookahead} associates to the left."
  right-associative: "{cell} wins over {rival}, as {lookahead} associates to the right."
  left-associative-pair: >
    {cell} wins over {rival}, as {operator} and {lookahead} rank equally and associate to the left.
  right-associative-pair: >
    {cell} wins over {rival}, as {operator} and {lookahead} rank equally and associate to the right.
  non-associative: "The cell is empty because {lookahead} is declared non-associative."
  conflict-shift: "This is a conflict with {rival}, settled as in Yacc: do not reduce."
  conflict-reduce: "This is a conflict with {rival}, settled as in Yacc: the earlier rule wins."
  conflict-predict: "This is a conflict with rule {rival}; the first rule that is not ε wins."

  # Failures
  error: "Syntax error at {token}"
  error-at-end: "Syntax error at the end of the input"
  error-reason: "State {state} has no action for lookahead {lookahead}."
  error-reason-ll: "Row {top} has no rule for lookahead {lookahead}."
  error-reason-mismatch: "The top of the stack is {top}, but the lookahead is {lookahead}."
  expected: "What could have come next: {expected}."
  loss-here: "This loses the sentence."
  loss-by-conflict: "Yet the input is a sentence: step {step} lost it by settling a conflict."
  loss-by-precedence: "Yet the input is a sentence: precedence lost it at step {step}."
  loss-by-loop: "Yet the input is a sentence."
  loss-possible: "Step {step} settled a conflict, so the input may still be a sentence."
  expected-nothing: "No token would have done better here."
  left-recursion: "Left recursion"
  left-recursion-reason: >
    {top} is on top again and {lookahead} is still unread, so this would go on for ever. LL(1) needs
    a grammar without left recursion.
  endless: "Endless reductions"
  endless-reason: >
    State {state} is on top again and {lookahead} is still unread, so these reductions would go on
    for ever.

  # Error recovery
  reduce-default: "Reduce by default: {rule}"
  reduce-default-reason: >
    State {state} has nothing for {lookahead}, so it makes its default reduction, {cell}, and goes on
    to state {target}. An error shows only later.
  reduce-chain-default-reason: >
    State {state} has nothing for {lookahead}, so it makes its default reduction, {cell}: the first
    of {count} that lead to {symbol} and state {target}.
  error-reason-corrected: >
    State {state} says {cell}, but lookahead correction finds that {lookahead} would never be
    shifted.
  pop: "Pop {top}"
  pop-reason: "State {state} cannot shift {error}, so {top} is thrown away to uncover the state below."
  pop-error-reason: >
    After a discard the search starts afresh, and state {state} cannot shift {error}.
  shift-error: "Shift {error}"
  shift-error-reason: >
    State {state} can shift {error}: push it in place of the faulty input, and go to state {target}.
  shift-error-again-reason: >
    State {state} shifts {error} again, so that state {target} can try the next token, {lookahead}.
  discard: "Discard {token}"
  discard-reason: "No token has been shifted since {error}, so this one is thrown away."
  discard-cleared-reason: "The action of the rule just reduced calls yyclearin, which drops the lookahead."
  quiet-reason: "That is token {count} of the 3 that must pass before errors are reported again."
  quiet-over-reason: "That is the third token since the error, so errors are reported again."
  yyerrok-reason: "Its action calls yyerrok, so errors are reported again at once."
  quiet-error: "Another error at {token}, not reported"
  quiet-error-reason: >
    Fewer than 3 tokens have been shifted since {error}, so the parser recovers again in silence.
  abort-reason: "The action of {rule} calls YYABORT, so the parser fails at once."
  give-up: "Give up"
  give-up-reason: "The stack is empty, and no state on it could shift {error}."
  give-up-at-end-reason: "The input ended before any token could follow {error}."
  endless-recovery: "Endless recovery"
  endless-recovery-reason: >
    yyerrok ends each recovery before {lookahead} can be discarded, so this error would come back
    for ever. The action also needs yyclearin.
  endless-recovery-reason-ll: >
    {top} is on top again and {lookahead} is still unread, so this would go on for ever.
  pop-terminal-reason: "Panic mode: {top} is missing, so go on as if it had been there."
  pop-follow-reason: >
    Panic mode: {lookahead} is in FOLLOW({top}), so give up on {top} and go on with what follows it.
  pop-at-end-reason: "Panic mode: the input has ended, so give up on {top}."
  discard-ll-reason: >
    Panic mode: {lookahead} is in neither FIRST({top}) nor FOLLOW({top}), so skip it.
  discard-last-reason: >
    Panic mode: {lookahead} cannot start {top}, which is all that is left to parse, so skip it.
  discard-rest-reason: "Panic mode: nothing is left on the stack to match {lookahead}, so skip it."
  recovered: "Rejected, with {count} errors"
  recovered-one: "Rejected, with one error"
  recovered-reason: "The parser recovered and reached the end, but the input is no sentence."
  errors-list: "The errors are at {positions}."
  errors-list-one: "The error is at {positions}."
  errors-first: "{position}"
  errors-next: ", {position}"
  errors-last: " and {position}"
  errors-others: " and {count} other places"
  error-position: "{line}:{column}"
  errors: "Errors"
  errors-none: "none so far"
  errors-so-far: "{count} reported"
  errors-token: "{position}  unexpected {token}"
  errors-end: "{position}  unexpected end"
  errors-loop: "{position}  endless loop"
  popped: "popped"
  discarded: "discarded"
  choice-pop: "Pop the top of the stack"
  choice-shift_error: "Shift the error token"
  choice-discard: "Discard the lookahead"
  choice-give_up: "Give up"

  # Replaying a log. A {situation} is one of the next four, and {onward} is log-onward or nothing.
  log-situation: "In state {state} with lookahead {lookahead}"
  log-situation-state: "In state {state}"
  log-situation-lookahead: "With lookahead {lookahead}"
  log-situation-none: "Next"
  log-onward: " and goes to state {target}"
  log-subject: "Replay"
  log-opening: "Replaying the log of {parser}"
  log-opening-unnamed: "Replaying a parser’s log"
  log-opening-table-reason: >
    Every step comes from the log. Its states and moves are those of the grammar’s {method} table.
  log-opening-states-reason: "Every step comes from the log, with the parser’s own state numbers."
  log-opening-reason: "Every step comes from the log."
  log-shift-reason: "{situation}, the parser pushes the token{onward}."
  log-reduce-reason: "{situation}, the parser replaces the handle by {symbol}{onward}."
  log-reduce-empty-reason: "{situation}, the parser pushes {symbol} for an empty handle{onward}."
  log-reduce-chain-reason: "{situation}, the parser follows {count} unit rules to {symbol}{onward}."
  log-unlogged-reason: >
    This step is not in the log: the parser skips unit rules that have no action{onward}.
  log-predict-reason: "{situation}, the parser chooses this rule for {top}."
  log-predict-chain-reason: "{situation}, the parser follows {count} unit rules to {symbol}."
  log-match-reason: "The parser finds the {top} that it expects, and reads on."
  log-accept-reason: "The parser has read the whole input as {start}."
  log-precedence: "Precedence settled this choice."
  log-associativity: "Associativity settled this choice."
  log-conflict: "The grammar has a conflict here."
  log-error: "Syntax error"
  log-error-reason: "{situation}, the parser cannot go on."
  log-quiet-reason: "It is still recovering from the last error, and does not report this one."
  log-raised: "An action raises an error"
  log-raised-reason: "The action of {rule} calls YYERROR, so the reduction is not made."
  log-pop-reason: "To recover, the parser throws away {top}."
  log-pop-raised-reason: "YYERROR throws away the handle of its rule."
  log-shift-error-reason: "{situation}, the parser pushes {error} in place of the faulty input{onward}."
  log-discard-reason: "{situation}, the parser throws the token away."
  log-discard-cleared-reason: "An action has dropped the lookahead, and the parser reads the next token."
  log-give-up-reason: "The parser finds no way to recover."
  log-split-reason: "The stack splits here, to try {actions}."
  log-branch-reason: "This is one branch of its split into {actions}."
  log-die-reason: "{stack} goes no further, and the parser drops its stack."
  log-stop: "The log stops here"
  log-stop-reason: "It ends before the parse does."
  log-stop-action-reason: "It ends in the action of {rule}, which may have left the parser or crashed."
  log-abort: "Abort"
  log-abort-reason: "The log ends in the action of {rule}, which calls YYABORT."
  log-early-accept: "Accept early"
  log-early-accept-reason: "The action of {rule} calls YYACCEPT, so the parser reads no further."
  log-position: "token {number}"
  log-errors-plain: "{position}  error"
  log-items: "Items"
  outline-groups: "By group"

  # Recursive descent
  rd-opening: "Recursive descent"
  rd-opening-reason: >
    Each nonterminal has a procedure. It picks a rule by the next token, then matches its
    terminals and calls its nonterminals.
  rd-predict: "Call {call}: {rule}"
  rd-guess: "Call {call}: try {rule}"
  rd-retry: "Try the next rule: {rule}"
  rd-only-reason: "{call} has one rule, and it fits the next token, {lookahead}."
  rd-first-reason: "The next token decides: only this rule fits {lookahead}."
  rd-follow-reason: >
    The next token decides: {lookahead} can only come after {symbol}, so it takes the rule that can
    be empty.
  rd-guess-reason: >
    One token cannot decide, as {count} rules fit {lookahead}. Guess the first, and remember this
    place in case it fails.
  rd-retry-reason: "This is number {number} of the {count} rules that fit {lookahead}, so it may be undone too."
  rd-last-reason: "This is the last of the {count} rules that fit {lookahead}."
  rd-match-reason: "{top} needs {lookahead} here, and that is the next token: read on."
  rd-return: "Return from {call}"
  rd-return-reason: "{rule} is complete, so {caller} goes on."
  rd-dead-end: "Dead end at {token}"
  rd-dead-end-at-end: "Dead end at the end of the input"
  rd-mismatch-reason: "{top} needs {symbol} here, but the next token is {lookahead}."
  rd-no-rule-reason: "{call} has no rule that fits {lookahead}."
  rd-left-over-reason: "{call} has returned, but {lookahead} is still unread."
  rd-can-backtrack: "An earlier guess may have been wrong."
  rd-cannot-backtrack: "No guess is left to undo."
  rd-backtrack: "Backtrack: undo {rule}"
  rd-backtrack-reason: "That was the latest guess, so all that was built since is thrown away."
  rd-backtrack-returned-reason: >
    That was the latest guess. {call} had returned, but it must be entered again, and all that was
    built since is thrown away.
  rd-rewind-reason: "The input goes back to {lookahead}."
  rd-furthest-reason: "Every guess has failed. This attempt came furthest."
  rd-accept-reason: "{call} has returned and no input is left: {symbol} derives all of it."
  rd-left-recursion-reason: >
    {call} is called again while it is running, and {lookahead} is still unread, so the calls would
    never end.
  rd-hidden-recursion-reason: "The recursion is hidden behind {symbol}, which matched nothing."
  rd-recursion-remedy: "Recursive descent needs a grammar without left recursion."
  rd-question: "The procedure for {name} runs, and the next token is {lookahead}. Which rule does it take now?"
  rd-stack-note: "of calls"
  rd-returned: "returned"
  rd-undone: "undone"
  rd-back-here: "back to here"
  rd-procedures: "Procedures"
  rd-main: "main"
  rd-call: "{name}()"
  rd-code-procedure: "procedure {call}"
  rd-code-if: "if next is {tokens} then"
  rd-code-try: "if next is {tokens} try"
  rd-code-match: "match({token})"
  rd-code-match-bracket: "match('{token}')"
  rd-code-return: "return"
  rd-code-fail: "fail"

  overview: "The whole parse tree"
  overview-reason: "{tokens} tokens and {rules} applications of a rule."

  # The web player
  player-language: "en" # for screen readers, as a BCP 47 tag
  player-no-script: "This page needs JavaScript."
  player-picture: "Picture. Press Enter to explore its parts."
  player-controls: "Controls"
  player-play: "Play"
  player-pause: "Pause"
  player-rewind: "Play backwards"
  player-previous: "Previous step"
  player-next: "Next step"
  player-first: "First step"
  player-last: "Last step"
  player-position: "Step"
  player-step: "Step {step}"
  player-counter: "{step} / {steps}"
  player-link: "Copy the link to this step"
  player-link-copied: "Link copied"
  player-speed: "Speed"
  player-times: "{speed}×"
  player-slower: "Slower"
  player-faster: "Faster"
  player-view: "View"
  player-next-view: "Next view"
  player-steps: "Steps"
  player-full-screen: "Full screen"
  player-zoom-in: "Zoom in"
  player-zoom-out: "Zoom out"
  player-fit: "Show the whole"
  player-drawer: "Side panel"
  player-outline: "Outline"
  player-grouping: "Grouping"
  player-over: "Over"
  player-into: "Into"
  player-out: "Out"
  player-step-over: "Step over the next group"
  player-step-into: "Step into the next group"
  player-step-out: "Step out of this group"
  player-tokens: "Tokens"
  player-place: "{line}:{column}"
  player-place-in-words: "Line {line}, column {column}"
  player-source: "Source"
  player-details: "Details"
  player-close: "Close"
  player-used: "Used in these steps"
  player-go: "Go to step {step}"
  player-more: "{count} more"
  player-quiz: "Quiz"
  player-hidden-step: "?"
  player-right: "Right."
  player-wrong: "Not {choice}. Try again."
  player-score: "{right} of {asked} right"
  player-no-question: "There is no question here."
  player-keys: "Keys"
  player-key-space: "Space"
  player-explore: "On the picture: visit its parts with the arrows, and choose one with Enter"
  player-escape: "Stop visiting, close the details, or return to the steps"
  player-pan: "Move a zoomed picture"
  player-answer: "Answer a question"

  # Panels
  tree: "Parse tree"
  stack: "Stack"
  stack-note: "a viable prefix"
  stack-note-ll: "still to be matched"
  more: "… {count} more"
  handle: "handle"
  expanded: "expanded"
  lookahead: "lookahead"
  shifted: "shifted"
  matched: "matched"
  end-of-input: "end"
  expected-here: "expected {expected}"
  input: "Input"
  grammar: "Grammar"
  rules-shown: "{shown} of {count} rules"
  action: "Action"
  goto: "Goto"
  table-ll: "Rule to predict"
  excerpt: "excerpt"
  items: "Items of state {state}"
  item-lookaheads: "ahead:"
  automaton: "Automaton"
  derivation: "Rightmost derivation, in reverse"
  derivation-ll: "Leftmost derivation"
  source: "Source"
  history: "Steps so far"

  # What the player tells of a shape, and its outlines and questions
  gloss-rule: "Rule {number}: {rule}"
  gloss-size: "Nodes in its subtree: {count}"
  gloss-end: "End of the input"
  gloss-cell: "State {row}, column {column}"
  gloss-cell-ll: "Row {row}, column {column}"
  gloss-shift: "Shift, and go to state {state}"
  gloss-goto: "Go to state {state}"
  gloss-conflict: "In conflict: {action}"
  gloss-overruled: "Ruled out by precedence: {action}"
  outline-tokens: "By token"
  outline-subtrees: "By subtree"
  question: "{top} is on top of the stack, and the lookahead is {lookahead}. What happens next?"
  question-with-state: >
    {top} with state {state} is on top of the stack, and the lookahead is {lookahead}. What happens
    next?
  choice-shift: "Shift"
  choice-reduce: "Reduce by {rule}"
  choice-predict: "Predict {rule}"
  choice-match: "Match"
  choice-accept: "Accept"
  choice-error: "Syntax error"

  # Figures of the automaton and the table
  figure-state: "State {state}"
  figure-accepting-state: "State {state}, accepting"
  figure-conflict: "Conflict on {lookahead} : {cell}"
  figure-targets: "A boxed number is the state reached on the symbol after the dot."
  figure-table: "Parse table"
  figure-states: "State"

  # Nullable, FIRST and FOLLOW
  sets-subject: "Sets"
  sets-title: "Nullable, FIRST and FOLLOW"
  sets-opening-reason: >
    The sets start empty. Each is found by passing over the rules again and again, until a pass adds
    nothing.
  sets-nullable: "Nullable"
  sets-first: "FIRST"
  sets-follow: "FOLLOW"
  sets-yes: "yes"
  sets-no: "no"
  sets-pass: "{set}, pass {pass}"
  sets-vanishes: "{symbol} is nullable"
  sets-empty-reason: "{rule} has nothing on its right side, so FIRST({symbol}) holds ε."
  sets-vanishes-reason: "Every symbol on the right of {rule} is nullable, so FIRST({symbol}) holds ε."
  sets-gains: "{set}({symbol}) gains {terminals}"
  sets-first-terminal-reason: "{rule} starts with the terminal {source}."
  sets-first-reason: "{rule} starts with {source}, so what can start {source} can start {symbol}."
  sets-first-past-terminal-reason: "In {rule}, {between} can be empty, so {source} can come first."
  sets-first-past-reason: >
    In {rule}, {between} can be empty, so what can start {source} can start {symbol}.
  sets-follow-start-reason: "{symbol} is the start symbol, so the end of the input can follow it."
  sets-follow-terminal-reason: "In {rule}, the terminal {source} comes right after {symbol}."
  sets-follow-reason: >
    In {rule}, {source} comes right after {symbol}, so what can start {source} can follow {symbol}.
  sets-follow-past-terminal-reason: >
    In {rule}, {between} can be empty, so {source} can come right after {symbol}.
  sets-follow-past-reason: >
    In {rule}, {between} can be empty, so what can start {source} can follow {symbol}.
  sets-follow-end-reason: "{symbol} ends {rule}, so what can follow {source} can follow {symbol}."
  sets-follow-past-end-reason: >
    In {rule}, {between} can be empty, so what can follow {source} can follow {symbol}.
  sets-none-nullable: "Nothing is nullable"
  sets-none-nullable-reason: "No useful rule has an empty right side, so the first pass finds nothing."
  sets-nullable-done: "No other symbol is nullable"
  sets-done: "The {set} sets are complete"
  sets-done-reason: "Pass {pass} over the rules adds nothing, so no later pass could."

  # Building the automaton
  build-opening: "Building the {method} automaton"
  build-opening-reason: >
    State 0 starts with {item}. The dot parts what has been read from what is still to come.
  build-opening-reason-lalr: >
    First come the LR(0) states, and then their lookaheads. State 0 starts with {item}.
  build-closure: "Close state {state} over {symbol}"
  build-closure-reason: >
    In {item} the dot stands before {symbol}, so each rule for {symbol} joins, with the dot at its
    start.
  build-closures: "Close state {state}"
  build-closures-reason: "The dot comes to stand before {symbols} in turn, and their rules join."
  build-lookaheads: "The items of {symbol} look ahead to {terminals}"
  build-first-reason: "In {item}, after the next {symbol} comes {rest}, which can start with {terminals}."
  build-next-reason: "In {item}, the terminal {terminals} comes right after {symbol}."
  build-handover-reason: "In {item} nothing follows {symbol}, so that item’s own lookaheads pass on."
  build-handover-past-reason: >
    In {item}, {rest} can be empty, so that item’s own lookaheads pass on too.
  build-transition: "From state {state} on {symbol} to state {target}"
  build-new-reason: "Moving the dot over {symbol} gives items that no state starts with yet, so this one is new."
  build-split-reason: >
    Moving the dot over {symbol} gives the items of state {twin} with other lookaheads, so this state
    is new.
  build-known-reason: "Moving the dot over {symbol} gives just the items that state {target} already starts with."
  build-all-known: "From state {state} to known states"
  build-all-known-reason: "Moving the dot over any of {symbols} gives nothing new; the boxes say which state."
  build-cores: "Now for the lookaheads"
  build-cores-reason: >
    LR(1) has {canonical} states for these {count}. Those that differ only in lookaheads fall
    together.
  build-cores-reason-same: "LR(1) has just these {count} states too, so none fall together."
  build-merge: "LR(1) states {members} fall together"
  build-merge-reason: "They differ only in lookaheads, so state {state} gets the lookaheads of them all."
  build-merge-conflict-reason: >
    State {state} gets the lookaheads of them all, and with them a conflict that none of them had.
  build-alone: "LR(1) state {members} stands alone"
  build-alone-reason: "No other has the same items, so state {state} gets just its lookaheads."
  build-closing: "The automaton is complete"
  build-closing-reason: "Every transition leads to one of these {count} states."
  build-closing-reason-lalr: "{canonical} LR(1) states have become {count} LALR(1) states."
  build-new: "State {state}, new"
  build-known: "State {state}, found again"
  build-named: "{method} state {state}"
  build-first-arrows: "only the first arrow into each state"

  # Filling the table
  fill-opening: "Filling the {method} table"
  fill-opening-reason: >
    Each state has a row. Its transitions give the shifts and gotos, and its complete items the
    reductions.
  fill-opening-reason-ll: >
    Each nonterminal has a row. A rule goes under every terminal that can come next when it applies.
  fill-shift: "State {state} shifts on {columns}"
  fill-shift-reason: >
    The dot stands before the terminal {columns}, and that transition leads to state {target}.
  fill-shift-dropped-reason: >
    The dot stands before the terminal {columns}. No parse will reach the state after it, so that
    has no number.
  fill-shifts-reason: "Each transition on a terminal is a shift to the state that it leads to."
  fill-goto: "State {state} has a goto on {columns}"
  fill-goto-reason: >
    The dot stands before the nonterminal {columns}, and that transition leads to state {target}.
  fill-gotos: "State {state} has gotos on {columns}"
  fill-gotos-reason: "Each transition on a nonterminal is a goto to the state that it leads to."
  fill-accept: "State {state} accepts"
  fill-accept-reason: "{item} completes the start rule, so the parse is over when the input is."
  fill-reduce: "State {state} reduces by {rule}"
  fill-reduce-reason: "{item} is complete, so {cell} goes under each of its lookaheads."
  fill-reduce-reason-lr0: "{item} is complete and LR(0) looks at no token, so {cell} fills the row."
  fill-reduce-reason-slr: "{item} is complete, so {cell} goes under each terminal in FOLLOW({symbol})."
  fill-predict: "{rule} goes under {columns}"
  fill-first-reason: "The rule applies when the next token can start {body}."
  fill-follow-reason: "{body} can be empty, so the rule applies when the next token can follow {symbol}."
  fill-empty-reason: "The right side is empty, so the rule applies when the next token can follow {symbol}."
  fill-settled: "Precedence chooses {cell}"
  fill-higher-reason: >
    In state {state} on {columns}, {cell} wins over {rival}: {winner} has higher precedence than
    {loser}.
  fill-left-reason: >
    In state {state} on {columns}, {cell} wins over {rival}: they are of one level, which associates
    to the left.
  fill-right-reason: >
    In state {state} on {columns}, {cell} wins over {rival}: they are of one level, which associates
    to the right.
  fill-emptied: "Precedence empties the cell"
  fill-emptied-reason: "{columns} is non-associative, so in state {state} it is a syntax error."
  fill-shift-reduce: "Shift/reduce conflict on {columns}"
  fill-reduce-reduce: "Reduce/reduce conflict on {columns}"
  fill-conflict-reason: >
    In state {state}, {cell} and {rival} want the same cell and no precedence decides. As in Yacc,
    the parser takes {cell}.
  fill-conflict-left-reason: >
    In state {state}, precedence thins the cell out but leaves {cell} and {rival}. As in Yacc, the
    parser takes {cell}.
  fill-conflict-ll: "Conflict for {symbol} on {columns}"
  fill-conflict-reason-ll: >
    One token cannot tell {cell} from {rival}. The parser takes the first rule that is not ε.
  fill-closing: "The table is complete"
  fill-closing-reason: "No cell has two entries, so the grammar is {method}. An empty cell is a syntax error."
  fill-closing-reason-settled: >
    The rules alone are not {method}, but precedence has settled every cell that had two entries.
  fill-closing-reason-conflict: "One cell holds a conflict, so the grammar is not {method}."
  fill-closing-reason-conflicts: "{count} cells hold conflicts, so the grammar is not {method}."
  fill-transitions: "Transitions"
  fill-transition: "on {symbol} to {target}"
  fill-end: "The end of the input"
  fill-terminals: "Every terminal"
  fill-lookaheads: "Lookaheads"
  fill-first: "FIRST({body})"
  fill-follow: "FOLLOW({symbol})"
  fill-levels: "Precedence"
  fill-level: "{cell}: {symbol} has level {level}"
  fill-rivals: "Rivals for the cell"

  # Transforming a grammar
  transform-subject: "Transform"
  transform: "Rewriting for a top-down parser"
  transform-reason: >
    First left recursion goes, then common prefixes. Every step keeps the language as it is.
  transform-nothing: "Nothing to rewrite"
  transform-nothing-reason: >
    No nonterminal is left recursive, and no two alternatives start with the same symbol.
  found-direct: "{symbol} is left recursive"
  found-direct-reason: >
    A top-down parser would expand {symbol} for ever. What it derives is one {beta}, then any number
    of {alpha}.
  rewrite-direct: "Move the repetition into {other}"
  rewrite-direct-reason: >
    {symbol} now starts with {beta}. The new {other} repeats {alpha} by right recursion, and stops
    with ε.
  found-substitute: "{symbol} is left recursive through {other}"
  found-substitute-reason: >
    {symbol} can start with {other}, and {other} can start with {symbol}: the recursion is indirect.
  rewrite-substitute: "Substitute for {other}"
  rewrite-substitute-reason: >
    {other} {gamma} becomes {delta} {gamma}, once for each alternative {delta} of {other}.
  found-nonempty: "{symbol} can be empty"
  found-nonempty-reason: >
    That hides left recursion or a cycle. To bring it out, the empty case must be told from the rest.
  rewrite-nonempty: "{other} is {symbol} without ε"
  rewrite-nonempty-reason: "The new {other} derives all that {symbol} does, except the empty string."
  found-expose: "{symbol} hides left recursion"
  found-expose-reason: >
    The marked symbols can be empty, and what follows them can start with {symbol}.
  rewrite-expose: "Split the cases"
  rewrite-expose-reason: >
    Either one of the marked symbols is the first that is not empty, or they all vanish.
  found-cycle: "{symbol} derives itself"
  found-cycle-reason: >
    Nothing needs to follow the leading {symbol}, so a derivation can go round in a cycle.
  rewrite-cycle: "Break the cycle"
  rewrite-cycle-reason: >
    {symbol} → {symbol} adds no sentence. Only the cases in which something follows are kept.
  found-duplicate: "{symbol} repeats an alternative"
  found-duplicate-reason: "No lookahead could choose between two that are the same."
  rewrite-duplicate: "Keep one of each"
  rewrite-duplicate-reason: "{symbol} derives what it did before."
  found-unused: "{symbol} is no longer used"
  found-unused-reason: "The start symbol does not reach it any more."
  rewrite-unused: "Remove {symbol}"
  rewrite-unused-reason: "No sentence needs its rules."
  found-factor: "Alternatives of {symbol} start alike"
  found-factor-reason: >
    A parser cannot choose between them until it has read past their common prefix {alpha}.
  rewrite-factor: "Put the choice off to {other}"
  rewrite-factor-reason: >
    {symbol} reads {alpha} once, and then the new {other} chooses among the endings {beta}.
  pattern: "In general"
  pattern-direct: "A → A {alpha} | {beta}   becomes"
  pattern-direct-after: "A → {beta} A'   and   A' → {alpha} A' | ε"
  pattern-substitute: "A → B {gamma}   with   B → {delta}₁ | {delta}₂   becomes"
  pattern-substitute-after: "A → {delta}₁ {gamma} | {delta}₂ {gamma}"
  pattern-nonempty: "B → β | ε   gives"
  pattern-nonempty-after: "B' → β"
  pattern-expose: "A → B A γ   with B nullable becomes"
  pattern-expose-after: "A → B' A γ | A γ"
  pattern-cycle: "A → A | A B | β   with B nullable becomes"
  pattern-cycle-after: "A → A B' | β"
  pattern-duplicate: "A → α | α   becomes"
  pattern-duplicate-after: "A → α"
  pattern-factor: "A → {alpha} {beta}₁ | {alpha} {beta}₂   becomes"
  pattern-factor-after: "A → {alpha} A'   and   A' → {beta}₁ | {beta}₂"
  verdict-ll1: "The result is LL(1)"
  verdict-ll1-reason: "The language is the same, and one token of lookahead picks every rule."
  verdict-not-ll1: "The result is not LL(1)"
  verdict-not-ll1-reason: >
    The language is the same, but lookahead {lookahead} still leaves {symbol} a choice of rules.
  verdict-conflicts: "The table has {count} such conflicts."
  verdict-precedence: "Precedence declarations are left out."
  part-alpha: "α"
  part-beta: "β"
  part-gamma: "γ"
  part-delta: "δ"
  before: "Before"
  after: "After"
  no-rules: "no rules"
  grammar-before: "Original"
  grammar-after: "Transformed"
  nonterminals-shown: "{shown} of {count} nonterminals"

  # An input that is a hypergraph
  hypergraph-read: "read"
  hypergraph-next: "next"
  hypergraph-unread: "unread"
  hypergraph-shown: "{shown} of {count} edges"

  # Parsing with CYK
  cyk-opening: "Parsing with CYK"
  cyk-opening-reason: >
    CYK needs a grammar in Chomsky normal form. This one is not, so it is converted first.
  cyk-in-normal-form: "The grammar is in Chomsky normal form."
  cyk-precedence: "Under CYK, precedence rules no tree out."
  cyk-normal-form: "Chomsky normal form"
  cyk-form-pair: "A → B C"
  cyk-form-pair-note: "two nonterminals,"
  cyk-form-terminal: "A → a"
  cyk-form-terminal-note: "or one terminal, and nothing else"
  cyk-stage-start: "Convert: a new start symbol"
  cyk-stage-start-reason: >
    {symbol} can be empty, but only a start symbol that no rule uses may keep an ε rule. So {start}
    takes its place.
  cyk-stage-split: "Convert: split long rules"
  cyk-stage-split-reason: >
    A new nonterminal takes all but the first symbol, and so on until only two are left.
  cyk-stage-terminal: "Convert: take terminals out of pairs"
  cyk-stage-terminal-reason: "Each gives way to a new nonterminal that derives it and nothing else."
  cyk-stage-empty: "Convert: remove ε rules"
  cyk-stage-empty-reason: "A rule with a symbol that could be empty now also stands without it."
  cyk-stage-empty-start: "Only {start} keeps ε, for the empty input."
  cyk-stage-unit: "Convert: remove unit rules"
  cyk-stage-unit-reason: "Where A → B stood, A takes the rules of B."
  cyk-stage-unused: "What is then no longer used goes."
  cyk-chart: "One cell for each span"
  cyk-chart-reason: "Each cell collects the nonterminals that derive the tokens under it."
  cyk-chart-empty: "The input is empty"
  cyk-chart-empty-reason: "With no token there is no span, and no cell to fill."
  cyk-add: "Add {added} over “{text}”"
  cyk-token-reason: "A single token needs a rule with its terminal alone: {symbols} → {left}."
  cyk-pair-reason: >
    Split at {split}: {left} derives “{first}” and {right} derives “{second}”, so apply {symbols} →
    {left} {right}.
  cyk-again: "{added} over “{text}” again"
  cyk-again-reason: "That is another way to the same entry."
  cyk-passed: "The {count} cells before this one stay empty."
  cyk-passed-one: "The cell before this one stays empty."
  cyk-and-more: " and {count} more"
  cyk-nothing: "Nothing derives “{text}”"
  cyk-nothing-token: "No rule has this token alone on its right side."
  cyk-nothing-split: "No rule pairs an entry of the left cell with one of the right."
  cyk-nothing-splits: "There are {count} splits, and none gives a pair of entries that is a rule’s right side."
  cyk-accept-reason: "The start symbol {start} is in the top cell, so it derives the whole input."
  cyk-accept-empty: "The empty input is a sentence, because of the rule {start} → ε."
  cyk-reject: "Reject"
  cyk-reject-reason: "The start symbol {start} is not in the top cell."
  cyk-reject-empty: "The empty input would need the rule {start} → ε, and there is none."
  cyk-goes-wrong: "No sentence starts with “{text}”."
  cyk-expected: "What could have come at position {position}: {expected}."
  cyk-stops-short: "The input is the start of a sentence, but ends too soon."
  cyk-trees: "The input has {count} trees."
  cyk-branches: "Follow the splits back"
  cyk-branches-reason: >
    From the top cell down, each entry leads to the two that made it. That is a tree in normal form.
  cyk-tree: "The parse tree"
  cyk-tree-reason: "Each entry that was followed is a node."
  cyk-tree-original: "The tree in the original grammar"
  cyk-tree-original-reason: >
    The added nonterminals go, and the unit rules and ε rules that the conversion hid come back.
  cyk-panel: "Chart"
  cyk-positions-shown: "{shown} of {count} positions"
  cyk-empty-cell: "∅"
  cyk-at: "at {number}"
  cyk-more: "+{number}"
  cyk-outline: "By span"
  cyk-outline-length: "Spans of length {length}"
  cyk-gloss-cell: "Cell {start}–{end}: {text}"
  cyk-gloss-reason: "{rule}, split at {split}"
  cyk-question: "Which rule applies to cell {start}–{end}, over “{text}”?"
  cyk-question-verdict: "The chart is full. What is the verdict?"
  cyk-choice-none: "None of these"

  # Converting a grammar to Chomsky normal form
  chomsky: "Converting to Chomsky normal form"
  chomsky-reason: >
    Every rule is to be A → B C or A → a, as CYK needs. Every step keeps the language as it is.
  chomsky-nothing: "Already in Chomsky normal form"
  chomsky-nothing-reason: >
    Every rule is A → B C or A → a; only a start symbol that no rule uses may derive ε.
  found-start: "{symbol} can be empty, and rules use it"
  found-start-reason: "Only a start symbol that no rule uses may keep an ε rule."
  rewrite-start: "Start from {other}"
  rewrite-start-reason: "The new start symbol derives what {symbol} does, and no rule uses it."
  found-split: "{symbol} has a long rule"
  found-split-reason: "A right side may have two symbols at most, so the rest {alpha} needs a name."
  rewrite-split: "Split into pairs"
  rewrite-split-reason: >
    A new nonterminal takes all but the first symbol, and so on until only two are left.
  found-terminal: "{symbol} has a terminal in a pair"
  found-terminal-reason: "A terminal may only stand alone on a right side."
  rewrite-terminal: "Put a nonterminal in its place"
  rewrite-terminal-reason: "The stand-in derives that terminal and nothing else."
  found-empty: "{symbol} depends on ε"
  found-empty-reason: "What is marked can be empty, but no part of a sentence may be."
  rewrite-empty: "Do without ε"
  rewrite-empty-reason: >
    Each rule also stands without a symbol that could be empty, and then ε rules are not needed.
  found-unit: "{symbol} has a unit rule"
  found-unit-reason: "A nonterminal may not stand alone on a right side."
  rewrite-unit: "Copy the rules into {symbol}"
  rewrite-unit-reason: >
    {symbol} takes the other rules of every nonterminal that it reaches through unit rules.
  pattern-start: "S → S α | ε   gains"
  pattern-start-after: "S0 → S"
  pattern-split: "A → X {alpha}   becomes"
  pattern-split-after: "A → X A1   and   A1 → {alpha}"
  pattern-terminal: "A → a B   becomes"
  pattern-terminal-after: "A → <a> B   and   <a> → a"
  pattern-empty: "A → B C | ε   with B nullable becomes"
  pattern-empty-after: "A → B C | C"
  pattern-unit: "A → B   with   B → {delta}₁ | {delta}₂   becomes"
  pattern-unit-after: "A → {delta}₁ | {delta}₂"
  verdict-chomsky: "The result is in Chomsky normal form"
  verdict-chomsky-reason: "The language is the same, though the trees are not."

  # Comparing two parsers
  compare-subject: "Compare"
  compare: "{parser} beside {other}"
  compare-reason: >
    Both parse the same input and keep in step by token: one waits while the other catches up.
  compare-lookahead: "Lookahead {token}"
  compare-read: "{parser} reads {token}"
  compare-both-read: "Both read {token}"
  compare-cut: "Each reads its own token"
  compare-accept: "{parser} accepts"
  compare-both-accept: "Both accept"
  compare-fail: "{parser} stops at {token}"
  compare-both-fail: "Both stop at {token}"
  compare-working-reason: "Each has a move to make before it can read on."
  compare-finishing-reason: "The input has been read, and each has a move left to make."
  compare-read-reason: "Neither has anything to do first, so they move on together."
  compare-cut-reason: "The two grammars cut the text differently here."
  compare-accept-reason: "Each has derived the whole input from its start symbol."
  compare-waiting-reason: "{other} waits for {parser}. {reason}"
  compare-one-reason: "{parser}: {reason}"
  compare-question: "{parser}: {question}"
  compare-waits: "waits"
  compare-top-down: "top-down"
  compare-bottom-up: "bottom-up"
  ending-same: "The same tree"
  ending-same-reason: "Both accept the input, and they agree on every node."
  ending-different: "Two different trees"
  ending-different-reason: >
    Both accept, but they settle a conflict differently. Ringed nodes are in only one of the trees.
  ending-grammars: "Both trees"
  ending-grammars-reason: "Both accept the input, each by its own rules."
  ending-one: "Only {parser} accepts"
  ending-one-reason: "{other} shows what it had built when it stopped."
  ending-neither: "Neither accepts"
  ending-stopped: "An action ends the parse"
  ending-stopped-reason: "Each shows what it had built when it stopped."
  ending-neither-reason: "Each shows what it had built when it stopped."
  score-parser: "Parser"
  score-result: "Result"
  score-steps: "Steps"
  score-depth: "Stack depth"
  score-states: "States"
  score-conflicts: "Conflicts"
  score-none: "–"
  result-accepted: "accepted"
  result-recovered: "recovered"
  result-stopped: "YYACCEPT"
  result-syntax-error: "syntax error"
  result-left-recursion: "left recursion"
  result-endless-recovery: "endless recovery"
  result-endless: "endless reductions"

  # The lexer at work
  scan-subject: "Lexer"
  scan-opening: "From text to tokens"
  scan-opening-reason: >
    At each place all the rules compete. The longest match wins, and of equally long ones the
    earliest rule.
  scan-token: "Token {symbol}"
  scan-token-with-text: "Token {symbol} “{text}”"
  scan-token-with-string: "Token {symbol} {text}"
  scan-skip: "Skip “{text}”"
  scan-skip-space: "Skip white space"
  scan-skip-nothing: "Take nothing"
  scan-stop: "Stop reading"
  scan-only-reason: "Only rule {rule} matches here, with {length}."
  scan-longest-reason: >
    Rule {rule} matches {length} and rule {rival} only {shorter}: the longest match wins.
  scan-tie-reason: "Rules {rule} and {rival} both match {length}: the earlier rule wins."
  scan-repeat-reason: "Rule {rule} wins {count} times in a row."
  scan-fallback-reason: "No other rule has a use for this text, so rule {rule} takes it."
  scan-supplied-reason: "The last line counts as ended, and rule {rule} matches its line break."
  scan-end-rule-reason: "Rule {rule} is for the end of the input."
  scan-taken: "It takes {taken}."
  scan-next-mode: "The mode becomes {mode}."
  scan-space-again: "From now on, such skips get no step."
  scan-end: "End of the input"
  scan-end-reason: "The parser gets {tokens} and then the end marker."
  scan-character: "1 character"
  scan-characters: "{count} characters"
  scan-one-token: "1 token"
  scan-many-tokens: "{count} tokens"
  scan-rules: "Rules"
  scan-in-mode: "read in mode {mode}"
  scan-match: "Match"
  scan-length: "Length"
  scan-tokens: "Token"
  scan-text: "Text"
  scan-line: "Line"
  scan-column: "Column"
  scan-result-skip: "skip"
  scan-result-character: "itself"
  scan-result-end: "end"
  scan-result-error: "error"
  scan-result-undecided: "C code"
  scan-kind-identifier: "a name"
  scan-kind-integer: "a whole number"
  scan-kind-real: "a decimal number"
  scan-kind-digit: "a digit"
  scan-kind-letter: "a letter"
  scan-kind-double-quoted: "\"…\""
  scan-kind-single-quoted: "'…'"
  scan-kind-character: "'c'"
  scan-kind-equals: "="
  scan-kind-space: "white space"
  scan-kind-line-comment: "// …"
  scan-kind-block-comment: "/* … */"
  scan-kind-end-marker: "a closing $"
  scan-kind-empty-input: "ε alone"

  # The STUDENT compiler
  listing-code: "Code"
  listing-counter: "program counter {address}"
  listing-start: "start"
  listing-routine: "{name}:"
  listing-open: "?"
  sequence-outline: "Stages"
  sequence-skip: "Skip ahead"
  sequence-skip-reason: "{count} of this stage’s {steps} steps are left out here."
  pipeline-subject: "Compiler"
  pipeline-opening: "Compiling {file}"
  pipeline-opening-reason: >
    Six stages take the program from text to its output. Each works on what the one before made.
  pipeline-summary: "From text to output"
  pipeline-summary-reason: "The same program in six forms, and how each of them begins."
  pipeline-error: "Error on line {line}"
  pipeline-error-reason: "The compiler stops: {message}."
  pipeline-stage: "Stage {number}: {stage}"
  pipeline-card: "{number}  {stage}"
  pipeline-tokens: "Tokens"
  pipeline-tokens-promise: "Text is cut into words and signs."
  pipeline-tokens-reason: >
    The lexer takes the longest match each time, and passes over white space and comments.
  pipeline-tokens-amount: "{count} tokens"
  pipeline-parse: "Parse"
  pipeline-parse-promise: "Tokens are fitted to the grammar."
  pipeline-parse-reason: >
    The grammar is LL(1): the next token always tells the parser which rule to expand.
  pipeline-parse-amount: "{count} rules used"
  pipeline-ast: "Abstract tree"
  pipeline-ast-promise: "The parse tree is pared down to what it means."
  pipeline-ast-reason: >
    Brackets and chains of rules have done their work. Operators, names and statements stay.
  pipeline-ast-amount: "{count} nodes"
  pipeline-symbols: "Symbols"
  pipeline-symbols-promise: "Names find their declarations, and expressions get types."
  pipeline-symbols-reason: >
    One walk over the tree opens scopes, looks names up, and works types out from the leaves.
  pipeline-symbols-amount: "{count} declared"
  pipeline-code: "Code"
  pipeline-code-promise: "The tree becomes instructions for a stack machine."
  pipeline-code-reason: >
    A node’s instructions follow those of its operands. A jump forward gets its target later.
  pipeline-code-amount: "{count} instructions"
  pipeline-run: "Run"
  pipeline-run-promise: "The machine carries the instructions out."
  pipeline-run-reason: >
    A program counter walks the code. Values live on the stack, and arrays on the heap.
  pipeline-run-amount: "{count} steps"
  run-subject: "Machine"
  run-stack: "Stack"
  run-globals: "Globals"
  run-heap: "Heap"
  run-input: "Input"
  run-output: "Output"
  run-resume: "returns to {count}"
  run-length: "length {count}"
  run-more-frames: "… {count} more below"
  run-some: "{shown} of {count}"
  run-outline: "Calls"
  run-ask-next: "Where does the machine go on after {instruction}?"
  run-ask-result: "What does {instruction} leave on the stack?"
  run-for: "It is for {source}."
  run-for-test: "It decides the {source}."
  run-abridged: "The run takes {steps} instructions, and is shown in part."
  run-opening: "Run the program"
  run-opening-reason: "The program counter is at 0."
  run-skip: "Skip {skipped} instructions"
  run-skip-reason: >
    The run takes {steps} in all, so it is shown in part. This is the machine after them.
  run-error: "Run-time error on line {line}"
  run-error-reason: "The machine stops: {message}."
  run-constant: "Push {value}"
  run-constant-reason: "{instruction} puts a constant on the stack."
  run-default: "Push {value}"
  run-default-reason: "The program gives no value here, so {instruction} supplies one."
  run-decided: "Push {value}"
  run-decided-reason: >
    The left side has decided the “{operator}”, and {instruction} pushes its value.
  run-no-array: "Push the empty array"
  run-no-array-reason: "The program gives no array here, so {instruction} supplies one of length 0."
  run-load: "Load {name}: {value}"
  run-load-reason: "{instruction} copies slot {operand} of this frame to the top."
  run-load-array: "Load {name}: {value}"
  run-load-array-reason: "{instruction} copies the reference, and not the array."
  run-load-global: "Load {name}: {value}"
  run-load-global-reason: "{instruction} copies global {operand} to the stack."
  run-store: "Store {value} in {name}"
  run-store-reason: "{instruction} pops the top value into slot {operand} of this frame."
  run-store-global: "Store {value} in {name}"
  run-store-global-reason: "{instruction} pops the top value into global {operand}."
  run-new-array: "Make array {value} of length {first}"
  run-new-array-reason: >
    {instruction} pops the size, clears that much of the heap, and pushes a reference.
  run-load-element: "Load element {second} of {first}: {value}"
  run-load-element-reason: "{instruction} pops an array and an index, and pushes the element."
  run-store-element: "Store {third} in element {second} of {first}"
  run-store-element-reason: >
    {instruction} pops an array, an index and a value, and checks the index.
  run-array-length: "The length of {first} is {value}"
  run-array-length-reason: "{instruction} swaps an array for its length."
  run-unary: "{operator} {first} gives {value}"
  run-unary-reason: "{instruction} replaces the top value."
  run-binary: "{first} {operator} {second} gives {value}"
  run-binary-reason: "{instruction} pops two values and pushes the result."
  run-wrapped: "{first} {operator} {second} wraps round to {value}"
  run-wrapped-reason: "The true result does not fit 32 bits, so {instruction} keeps only those."
  run-loop-goes-on: "Enter the loop’s body"
  run-loop-goes-on-reason: "{instruction} pops true, so it does not jump."
  run-loop-ends: "Leave the loop"
  run-loop-ends-reason: "{instruction} pops false, so it jumps past the body to {next}."
  run-if-true: "Take the branch"
  run-if-true-reason: "{instruction} pops true, so it does not jump."
  run-if-false: "Pass over the branch"
  run-if-false-reason: "{instruction} pops false, so it jumps to {next}."
  run-and-true: "Go on to the right of “and”"
  run-and-true-reason: "{instruction} pops true, so the right side will decide."
  run-and-false: "Cut “and” short"
  run-and-false-reason: >
    {instruction} pops false and jumps to {next}: the right side is never evaluated.
  run-or-true: "Cut “or” short"
  run-or-true-reason: >
    {instruction} pops true and does not jump: the right side is never evaluated.
  run-or-false: "Go on to the right of “or”"
  run-or-false-reason: >
    {instruction} pops false and jumps to {next}, where the right side will decide.
  run-repeat: "Back to the loop’s test"
  run-repeat-reason: "The body is done, and {instruction} sets the program counter to {next}."
  run-past-else: "Jump over “else”"
  run-past-else-reason: >
    The first branch is done, and {instruction} sets the program counter to {next}.
  run-past-operand: "Jump to the end of “{operator}”"
  run-past-operand-reason: >
    Its value is on the stack, so {instruction} passes over the code for the other case.
  run-call-main: "Call main"
  run-call-main-reason: "Any globals are set, and {instruction} makes the first frame."
  run-call: "Call {call}"
  run-call-reason: "{instruction} makes a frame, and the arguments become its first slots."
  run-call-bare: "Call {call}"
  run-call-bare-reason: "{instruction} makes a frame that returns to {resume}, and jumps to {next}."
  run-return: "Return from {function}"
  run-return-reason: "{instruction} drops the frame, and the caller goes on at {next}."
  run-return-value: "Return {value} from {function}"
  run-return-value-reason: "{instruction} drops the frame and leaves the result."
  run-pop: "Drop {first}"
  run-pop-reason: "Nothing uses the call’s result, so {instruction} takes it off the stack."
  run-read: "Read {value}"
  run-read-reason: "{instruction} takes the next value from the input and pushes it."
  run-print: "Print {first}"
  run-print-reason: "{instruction} pops the top value and writes it out."
  run-print-string: "Print {operand}"
  run-print-string-reason: "The text is part of the instruction, so the stack stays as it is."
  run-halt: "The program ends"
  run-halt-reason: >
    main has returned, and {instruction} stops the machine after {steps} instructions.

  # STUDENT's abstract tree
  syntax-outline: "By definition"
  syntax-line: "Line {line}"
  syntax-parse-tree: "Parse tree"
  syntax-build: "Line {line}: build {node}"
  syntax-function: "A function’s node holds its type and name; its parameters and its body hang from it."
  syntax-variable: "The type and the name become one node, with the first value under it."
  syntax-bare-variable: "The type and the name become one node. With no first value, it has no child."
  syntax-assign: "The sign rises over its target and the value. The semicolon is not needed."
  syntax-if: "The keyword rises over the condition and the branches. The parentheses are not needed."
  syntax-while: "The keyword rises over the condition and the body. The parentheses are not needed."
  syntax-return: "The keyword rises over the result."
  syntax-bare-return: "With no result, the keyword alone is the statement."
  syntax-read: "The keyword rises over the place that is read into."
  syntax-print: "The keyword rises over what is printed."
  syntax-call: "The function’s name rises over the arguments."

  # STUDENT's checker
  symbols-subject: "Names and types"
  symbols-table: "Symbol table"
  symbols-gloss: "{type}, declared on line {line}"
  symbols-question: "What is the type of {text}?"
  scope-global: "global"
  scope-function: "in {name}"
  scope-block: "block on line {line}"
  symbols-opening: "Checking names and types"
  symbols-opening-reason: "One walk over the tree finds each name’s declaration and each expression’s type."
  symbols-open-global: "Open the global scope"
  symbols-open-global-reason: "Globals and functions are entered first, so that any function can use any of them."
  symbols-open-function: "Open the scope of {name}"
  symbols-open-function-reason: "It will hold the parameters, and the variables of the function’s body."
  symbols-open-block: "Open a block’s scope"
  symbols-open-block-reason: "What is declared in this block will last until its closing brace."
  symbols-close-function: "Close the scope of {name}"
  symbols-close-block: "Close the block’s scope"
  symbols-close-reason: "It leaves the table, and any names that it holds go with it."
  symbols-declare: "Declare {name}"
  symbols-declare-global: "It is a global of type {type}, and gets global slot {slot}."
  symbols-declare-function: "It is a function of type {type}."
  symbols-declare-parameter: "It is a parameter of type {type}, and gets slot {slot} of the frame."
  symbols-declare-local: "It is a local of type {type}, and gets slot {slot} of the frame."
  symbols-hides: "It hides the one on line {line}."
  symbols-resolve: "Look up {name}"
  symbols-resolve-variable: "Its innermost declaration is the one on line {line}, of type {type}."
  symbols-resolve-function: "It is the function on line {line}, of type {type}. Its arguments are checked next."
  symbols-type: "{text} has type {type}"
  symbols-type-constant: "A constant’s spelling tells its type."
  symbols-type-string: "A string can only be printed."
  symbols-type-arithmetic: "{node} takes two values of type {operand}, and gives {type}."
  symbols-type-comparison: "{node} compares two values of one type, here {operand}, and gives {type}."
  symbols-type-logic: "{node} takes two values of type {operand}, and gives {type}."
  symbols-type-unary: "{node} takes a value of type {operand}, and gives {type}."
  symbols-type-call: "The arguments match the parameters, so the call has the type of the function’s result."
  symbols-type-index: "The index is an int, and an element of {operand} has type {type}."
  symbols-type-new: "The size is an int, so this makes an array."
  symbols-type-length: "{node} takes an array, here {operand}, and gives {type}."
  symbols-fit: "{text} fits"
  symbols-fit-argument: "The parameter of {parent} has type {type}, and so has the argument."
  symbols-fit-result: "The function must return {type}, and this result has that type."
  symbols-fit-variable: "The first value of {parent} must have type {type}, and it has."
  symbols-fit-assignment: "The target has type {type}, and so has the value."
  symbols-fit-condition: "The condition of {parent} must have type {type}, and it has."
  symbols-verdict: "The program is well typed"
  symbols-verdict-reason: "Every name has a declaration, and every value fits where it stands."
  symbols-error: "Error on line {line}"
  symbols-error-reason: "The compiler stops: {message}."

  # STUDENT's code generator
  code-subject: "Code"
  code-question: "Which instruction comes next?"
  code-opening: "Generating code"
  code-opening-reason: "A node’s operands come first, so its own instruction finds their values on the stack."
  code-closing: "The code is complete"
  code-closing-reason: "It has {count} instructions, and every jump has its target."
  code-start: "Begin the start-up code"
  code-start-reason: "It gives the globals their first values, then calls main."
  code-function: "Begin {name}"
  code-function-reason: "Its code starts at address {address}. A call leaves the arguments in its first slots."
  code-emit: "Emit {instruction}"
  code-constant: "The constant is pushed on the stack."
  code-zero: "{node} has no first value, so it starts as zero or empty."
  code-no-result: "{node} can reach its end, where it returns zero."
  code-short-circuit: "On this path the left side has decided {node}, so that result is pushed."
  code-load: "{name} is in slot {operand} of the frame, and its value is pushed."
  code-load-global: "{name} is global {operand}, and its value is pushed."
  code-store: "The value on top of the stack goes into {name}, slot {operand} of the frame."
  code-store-global: "The value on top of the stack goes into {name}, global {operand}."
  code-new: "It takes the size from the stack, and leaves a new array of zeros."
  code-element: "It takes an array and an index from the stack, and leaves the element."
  code-store-element: "It takes an array, an index and a value from the stack, and stores the value."
  code-unary: "The operand of {node} is on the stack; {opcode} replaces it with the result."
  code-binary: "Both operands of {node} are on the stack; {opcode} replaces them with the result."
  code-call: "Any arguments are on the stack; the call takes them into a new frame for {name}."
  code-call-main: "The globals are ready, so {name} can run."
  code-return: "The function ends with no result."
  code-result: "The value on top of the stack goes back to the caller."
  code-pop: "Nothing uses the call’s result, so it is dropped."
  code-read: "A value from the input is pushed."
  code-print: "The value on top of the stack is printed."
  code-print-string: "The string is a part of the instruction, so the stack is not used."
  code-halt: "When main returns, the program ends."
  code-if-test: "If the condition is false, skip the first branch."
  code-if-skip: "The first branch must jump over the second."
  code-while-test: "If the condition is false, leave the loop."
  code-while-back: "Go back to the condition. Its address, {operand}, is known already."
  code-and-test: "If the left side of {node} is false, skip the right side."
  code-and-skip: "The right side gave the result, so jump over the false that comes next."
  code-or-test: "Only if the left side of {node} is false is the right side needed."
  code-or-skip: "The result is true, so jump over the right side."
  code-open: "The target is not known yet, so it is left open."
  code-patch: "Patch the jump at {address}"
  code-patch-reason: "All that this {opcode} skips has been emitted, so it goes to the next address, {operand}."

  # Checking a grammar
  check-subject: "Grammar check"
  check-opening: "Which methods fit this grammar?"
  check-opening-reason: "A method fits if every cell of its table calls for at most one action."
  check-verdicts: "The verdicts"
  check-verdicts-reason: >
    A conflict is a cell that calls for two actions or more. Those that precedence settles do not
    count.
  check-tile-open: "?"
  check-tile-fits: "fits"
  check-tile-conflict: "1 conflict"
  check-tile-conflicts: "{count} conflicts"
  check-tile-too-large: "too large"
  check-tile-states: "{count} states"
  check-tile-top-down: "top-down"
  check-tile-cell: "in 1 cell"
  check-tile-cells: "in {count} cells"
  check-tile-elsewhere: "not here"
  check-tile-removes: "removes it"
  check-and-others: " and {count} more"
  check-useless: "Useless symbols"
  check-unproductive: "No string of terminals comes from {symbols}."
  check-unreachable: "The start symbol never leads to {symbols}."
  check-unused: "No useful rule has {symbols}."
  check-cycles: "Cycles"
  check-cycles-reason: >
    These rules let a nonterminal derive just itself, so a tree can grow with no more input:
    {symbols}.
  check-left-recursion: "Left recursion"
  check-left-recursion-reason: >
    These rules let a nonterminal start with itself, which rules out LL(1) but suits the LR methods:
    {symbols}.
  check-hidden-recursion-reason: >
    A nonterminal that starts with itself rules out LL(1) and, after empty symbols or in a cycle, LR
    too: {symbols}.
  check-shift-or-reduce: "Conflict {number}: shift or reduce on “{lookahead}”?"
  check-which-reduction: "Conflict {number}: which reduction on “{lookahead}”?"
  check-which-rule: "Conflict {number}: which rule of {symbol} on “{lookahead}”?"
  check-cause-operators: >
    Nothing says which operator takes the {symbol} between them: the one before it, or the
    {lookahead} after it.
  check-cause-optional-tail: >
    The {lookahead} may continue this {symbol}, or belong to something around it.
  check-cause-shift-reduce: >
    With {lookahead} next, the parser cannot tell whether to end {symbol} here or read on.
  check-cause-accept-reduce: >
    At the end of the input, the parser cannot tell whether to stop or to reduce to {symbol}.
  check-cause-reduce-reduce: "With {lookahead} next, the parser cannot tell which rule ends here."
  check-cause-left-recursion: >
    {symbol} is left-recursive, so {lookahead} does not tell how often to recurse.
  check-cause-common-prefix: >
    Rules of {symbol} begin alike, so {lookahead} does not tell them apart.
  check-cause-first-first: "The lookahead {lookahead} can start more than one rule of {symbol}."
  check-cause-first-follow: >
    The lookahead {lookahead} can start {symbol}, and can also follow it when it is empty.
  check-cause-follow-follow: "{symbol} can be empty in more than one way."
  check-input: "A shortest input that reaches it"
  check-no-input: "No input was found that reaches it"
  check-choices: "The choices"
  check-state: "in state {state} of {method}"
  check-row: "in the {method} table"
  check-more-choices: ", and {count} more"
  check-action-shift: "shift {target}"
  check-action-reduce: "reduce {target}"
  check-action-predict: "predict {target}"
  check-action-accept: "accept"
  check-line: "line {line}"
  check-right-in: "right in: "
  check-removed: "{method} removes it"
  check-removed-from-ll1: >
    LL(1) must pick a rule at its first token. {method} waits until it has seen the whole rule.
  check-removed-from-ll1-precedence: >
    {method} waits until it has seen the whole rule, and has precedence to settle its own conflicts.
  check-removed-from-lr0: >
    LR(0) reduces whatever comes next. SLR(1) reduces only before a token in the FOLLOW set.
  check-removed-from-slr1: >
    SLR(1) reduces before all of the FOLLOW set, and LALR(1) only before what can follow in this
    state.
  check-removed-from-lalr1: >
    LALR(1) merges states that have the same items. LR(1) keeps their lookaheads apart.
  check-mend-left-recursion: "Remove the left recursion"
  check-mend-left-recursion-reason: >
    LL(1) needs {symbol} rewritten so that it repeats by right recursion. The language stays the same.
  check-mend-common-prefix: "Factor out the common prefix"
  check-mend-common-prefix-reason: >
    LL(1) needs {symbol} rewritten so that it reads the shared part first, and chooses after it.
  check-open: "No ambiguity found here"
  check-open-reason: >
    A bounded search found no two trees that part at this conflict. That does not prove there are none.
  check-open-lr1: >
    LR(1) has this conflict too, yet a bounded search found no two trees that part at it.
  check-shared: "The same ambiguity"
  check-shared-reason: "Read from the top down, the two trees of conflict {other} part at this cell."
  check-first-tree: "One sentence, one tree…"
  check-first-tree-reason: "One choice on {lookahead} leads to this tree."
  check-first-tree-part: "One phrase, one tree…"
  check-first-tree-part-reason: "One choice on {lookahead} leads to this {symbol}."
  check-second-tree: "…and another"
  check-second-tree-reason: "Another choice on {lookahead} gives the same tokens this tree."
  check-both-trees: "Ambiguous: one sentence, two trees"
  check-both-trees-reason: >
    Either choice on {lookahead} leads to a valid tree. The ringed nodes are in only one of them.
  check-both-trees-part: "Ambiguous: one phrase, two trees"
  check-both-trees-part-reason: >
    Either choice leads to a valid {symbol}. The ringed nodes are in only one tree.
  check-ambiguous: "The grammar is ambiguous"
  check-ambiguous-reason: >
    No lookahead can choose between two valid trees. Rewrite the rules, or declare which tree wins.
  check-unambiguous: "The grammar is unambiguous"
  check-unambiguous-reason: "The {method} table has no conflicts, so no sentence has two trees."
  check-precedence: "Precedence leaves no ambiguity"
  check-precedence-reason: >
    With the precedence declarations, the {method} table has no conflicts: no input gets two trees.
  check-unknown: "Ambiguous or not? That remains open"
  check-unknown-reason: >
    No method is known to fit, and no sentence with two trees was found. No program can decide this
    for every grammar.
  check-omitted: "Causes of conflict not shown: {count}."
