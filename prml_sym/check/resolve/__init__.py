"""A scope's symbols and statements, with their origins and reach. It asks no judge."""
