"""Files, tables, spreadsheets, dump blocks, downloads and DuckDB."""
