"""HTTP and the command line. A route parses, calls one service and presents."""
