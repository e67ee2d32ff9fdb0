"""Text that stays text in a CSV file."""

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def escape_formula(cell: str) -> str:
    """A leading apostrophe keeps a spreadsheet from reading a cell as a formula."""
    return "'" * cell.lstrip(" ").startswith(FORMULA_STARTS) + cell
