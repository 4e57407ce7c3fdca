"""What requests may say, and what answers hold. Pages and the API share them."""
