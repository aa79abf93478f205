"""How a formula looks on the page: its rows, signs and syntax tree."""
