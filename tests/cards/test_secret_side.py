import random
import re

import pytest
from markdown_it import MarkdownIt

from tablewright.cards.parsing import parse
from tablewright.cards.rendering import Addresses, NothingResolves, to_html, to_markdown, to_plain
from tests.support.sampling import sample

# In these, a player must be shown every "open" and no "HUSH".
WRITTEN = [
    "open\n> [!secret]\n> HUSH\nHUSH, with no mark\n\nopen",
    ">[!SECRET]- HUSH\n>HUSH\n>\n> HUSH\n\n> open",
    "> [!Secret|wide]+ HUSH\n> > [!note]\n> > HUSH\n> HUSH\n# open",
    "> [!note] open\n> > [!secret]\n> > HUSH\n>\n> open",
    "- open\n\t> [!secret]\n\t> HUSH\n- open",
    "1. > [!secret] HUSH\n   HUSH\n2. open",
    "> [!secret]\n- HUSH\n- HUSH\n\nopen",
    "> [!secret]\n> HUSH\n\u00a0\n> HUSH\n\nopen",
    "> [!secret]\n> HUSH\n| HUSH |\n|---|\n| HUSH |\n\nopen",
    "> [!secreto]\n> HUSH\n\n> ![secret]\n> HUSH\n\n> [!gm-secret]\n> HUSH\n\n[!secret]\nHUSH\n\nopen",
    "> [!secretary] open\n> open",
    "````ad-secret\n```\nHUSH\n```\n\nHUSH\n````\nopen",
    "```\nopen\n\n> [!secret]\n> HUSH\n\nopen",
    "%% HUSH\n> [!secret] HUSH %%\n> HUSH\n\n%%\n> [!secret] HUSH\n%%\nopen",
    "open %% HUSH %% open %%HUSH%%open",
    "%%\nHUSH\n\n# HUSH\n%%\nopen %% HUSH %% open\n\n%% HUSH\n\nHUSH",
    "open %% HUSH\nHUSH %% HUSH %% HUSH",
    "open\n%%\nHUSH\n\n%%\nHUSH\n%%",
    "open `%%` open %% HUSH %% open `%% HUSH %%`",
    "```\nopen %% open\n```\nopen %% HUSH %% open",
    "open\n```\n%% HUSH\n```\nHUSH %%",
    "open %% HUSH `%%` HUSH %%",
    "open`s %% HUSH`s %% open",
    "| open | open |\n|---|---|\n| [[HUSH\\|open]] | [[HUSH|open]] %% HUSH | HUSH %% |",
    "---\nkiller: HUSH\n---\nopen",
    "\n---\nkiller: [HUSH\n--- \nopen",
    "---\nkiller: |\n  ---\n  HUSH\n...\nopen",
    "---\nkiller: HUSH\n\nHUSH",
    "—-\nkiller: HUSH\n—-\nopen",
    "--\nkiller: HUSH\n---\nopen",
    "---\nopen, under a rule",
    "[open][a] open[^1]\n\n> [!secret]\n> [a]: https://example.org/HUSH\n> [^1]: HUSH",
    "open\n\n> [!secret]\n> [^1] [a]\n\n[^1]: HUSH\n\n    HUSH\n\n[a]: https://example.org/HUSH 'HUSH'",
    "open[^HUSH]\n\n[^HUSH]: open %% HUSH %%",
    "![[HUSH]] ![[HUSH#HUSH]] ![[HUSH.png|200]] ![HUSH.png](HUSH.png) ![[HUSH.pdf]] open ^HUSH",
    "[[HUSH|open]] [open](HUSH.md) [open](HUSH note.md) [[HUSH/open#HUSH]] `[[HUSH|open]]`",
]
SAVED = [
    str,
    "\ufeff{}".format,
    lambda text: text.replace("\n", "\r\n"),
    lambda text: text.replace("\n", "\r"),
]


def shown(text):
    """All the forms in which a player is given a card."""
    side, nothing = parse(text).open, NothingResolves()
    return [to_html(side, nothing, Addresses(str, str)), to_markdown(side, nothing), to_plain(side)]


@pytest.mark.parametrize("text", WRITTEN)
def test_a_player_gets_the_open_side_and_nothing_else(text):
    for save in SAVED:
        for form in shown(save(text)):
            assert re.findall("open|HUSH", form) == re.findall("open", text)


def called_secret_by_commonmark(text):
    tokens, depth = MarkdownIt().parse(text), 0
    for index, token in enumerate(tokens):
        if depth:
            depth += token.nesting
            yield from re.findall(r"w\d+", token.content)
        elif token.type == "blockquote_open" and tokens[index + 1].type == "paragraph_open":
            depth = int(tokens[index + 2].content.lower().startswith("[!secret]"))


def test_whatever_commonmark_puts_in_a_secret_callout_is_hidden():
    starts = ["", "", "> ", "> ", ">", "> > ", "- ", "  ", "    ", "\t", "1. ", "2. ", "# ", "\u00a0"]
    ends = ["w{}"] * 5 + [
        "> [!secret]",
        "> [!Secret]- w{}",
        "[!note] w{}",
        "",
        "```",
        "---",
        "`w{}",
        "%% w{}",
    ]
    hidden = 0
    for seed in sample(range(3000)):
        pick = random.Random(seed).choice
        text = "\n".join(pick(starts) + pick(["", "", pick(starts)]) + pick(ends).format(n) for n in range(7))
        secret = set(called_secret_by_commonmark(text))
        hidden += len(secret)
        assert secret.isdisjoint(re.findall(r"w\d+", parse(text).open)), text
    assert hidden > 300


OPEN = ["Rain.", "# Inn", "- one\n- two", "> A saying", "```\n50 %% 7\n```", "See [[Inn]][^1].", "![[a.png]]"]
SECRET = ["{}", "[[{}]]", "![[{}.png]]", "```\n{}", "**{}", "[^1]: {}", "[Inn]: {}.md", "# {}\n\n- {}", "`{}"]


def test_cards_that_differ_only_in_their_secrets_look_the_same():
    for seed in sample(range(40)):
        chance = random.Random(seed)
        blocks, cards = chance.sample(OPEN, 4), []
        for word in ("Butler", "The cook did it"):
            parts = [chance.choice(["", f"---\nkiller: {word}\n---\n", f"---\n[{word}\n---\n"])]
            for block in blocks:
                secret = chance.choice(SECRET).replace("{}", word)
                callout = f"> [!secret] {word}\n> " + secret.replace("\n", "\n> ")
                parts += [block, *chance.sample([callout, f"%%\n{secret}\n%%"], chance.randrange(3))]
            cards.append("\n\n".join(parts))
        bare = "\n\n".join(blocks)
        assert shown(cards[0]) == shown(cards[1]) == shown(bare), cards
        for card in map(parse, cards):
            assert tuple(link for link in card.links if not link.secret) == parse(bare).links
            assert tuple(each for each in card.pictures if not each.secret) == parse(bare).pictures


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("a\n\nb %% c", "from line 3 on"),
        ("---\nkind: scene\nb", "never ends"),
        ("---\na: 1\nb: [\n---\n", "not valid YAML"),
    ],
)
def test_the_author_is_told_why_more_is_hidden(text, problem):
    assert problem in str(*parse(text).problems)
