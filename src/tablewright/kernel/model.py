"""The base of everything that is stored or sent."""

from typing import Self

from pydantic import BaseModel, ConfigDict


class Model(BaseModel):
    # Validators are built on first use: a one-shot command needs few of the hundreds of classes.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def edit(self, **values: object) -> Self:
        """A copy with some fields replaced. It is validated, so a misspelt field fails at once."""
        return self.model_validate({**self.__dict__, **values})
