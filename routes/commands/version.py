"""The product's version. The wheel reads it from here."""

VERSION = "0.1.0"
