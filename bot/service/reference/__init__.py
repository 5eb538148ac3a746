"""What people look up: rules, prices and help."""
