"""A picture as a page shows it."""

from dataclasses import dataclass

from tablewright.table.pictures.files import SIDES, Size


@dataclass(frozen=True, slots=True)
class PagePicture:
    root: str
    id: str
    width: int
    height: int
    version: str

    def at(self, size: Size) -> str:
        """The address changes with what is cut out, or an open page would not load the picture again."""
        return f"{self.root}/pictures/{self.id}/{size}" + (f"?v={self.version}" if self.version else "")

    @property
    def srcset(self) -> str:
        """The browser chooses among the copies by their widths."""
        longest = max(self.width, self.height)
        widths = {self.width * min(side, longest) // longest or 1: size for size, side in SIDES.items()}
        return ", ".join(f"{self.at(size)} {width}w" for width, size in widths.items())
