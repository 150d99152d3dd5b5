sources += files(
  'automaton_text.c',
  'drawing.c',
  'grammar_text.c',
  'language_file.c',
  'plain_words.c',
  'requirements_text.c',
  'spelling.c',
  'statement.c',
)
