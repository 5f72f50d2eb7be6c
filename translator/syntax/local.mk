# The scanner, the preprocessor and the parser.
