"""Finding the parts of a sheet that its mapping does not account for."""
