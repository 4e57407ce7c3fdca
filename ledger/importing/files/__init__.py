"""From a file's bytes to rows of text, with one library reader for each format."""
