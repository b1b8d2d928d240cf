"""The settings and the database: the only package that writes files."""
