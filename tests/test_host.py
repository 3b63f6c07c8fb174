"""The port's card reader, printer and trace."""
