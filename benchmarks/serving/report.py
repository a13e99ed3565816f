"""Markdown tables, and the bounds that they state."""


class Report:
    def __init__(self):
        self.missed = 0

    def bound(self, words, holds):
        self.missed += not holds
        return words if holds else f"{words}: **missed**"

    def at_most(self, figure, most):
        return self.bound(f"At most {most:g}", figure <= most)

    def table(self, title, headings, rows):
        print(f"\n### {title}\n")
        for cells in (headings, ["---", *["--:"] * (len(headings) - 2), "---"], *rows):
            print(f"| {' | '.join(map(str, cells))} |", flush=True)


def ms(figure):
    return f"{figure:,.1f} ms"
