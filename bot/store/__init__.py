"""The database: the only place with SQL. Queries take a `Tx` and return values, never rows."""
