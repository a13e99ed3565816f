"""What a command's field is for, in help and in the comments of a sheet file."""

from tablewright.kernel.fields import Field
from tablewright.phrase import Words, _, joined


def described(field: Field, *, options: bool) -> Words:
    label, help = field.ask.label, field.ask.help
    if help is None or str(help).startswith(f"{label}:"):
        about = help or label
    else:
        about = _("{field}: {help}", field=label, help=help)
    if options and field.options:
        return joined([about, _("(one of {options})", options=joined(field.options))], " ")
    return about
