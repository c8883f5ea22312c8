"""Reading a roster that was typed as a list: a line that names a unit starts a warrior, and what follows is his.

`reader` runs the steps in order:

1. `plain_lines` strips the markup, and `tokenizer` cuts each line into words and figures.
2. `warband_guess` picks the warband, and `phrases` joins the words into what its `vocabulary` knows.
3. `line_reader` goes down the lines, with `title` and the `warrior_` modules, and builds a `TypedTeam`.
4. `listed_warriors` drops those who are only spoken of, and `preview_notes` says what was guessed or not used.
"""
