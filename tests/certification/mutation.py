"""Small changes to a sound input, a word or a mark at a time."""

import re

TOKEN = re.compile(rb'"[\w ]*"|\d+|[A-Za-z]+|[\s\S]')
NUMBERS = [
    *(b"0", b"-1", b"1", b"13", b"24", b"29", b"31", b"60", b"99", b"0001", b"9999", b"1e999"),
    *(b"00010101", b"99991231", b"235959", b"2147483648", b"9" * 12, b"9" * 20, b"9" * 400),
    *(b"9" * 5000, b"0.5", b"NaN", *(digit.encode() for digit in "²½٣①")),
]
MARKS = [
    *(b"", b"\0", b"\xff", b"\n", b"\r", b"null", b"true", b"[]", b"{}", b'""', b"[[1]]", b"7"),
    *(b'"\\ud800"', b"\\ud800", b"\\u0000", b"&#0;", b"&#xD800;", b"&#99999999999;", b"%00", b"~x"),
    *(
        b"[" * 3000,
        b"<a>" * 1500,
        b"(" * 1500,
        *(bytes([one]) for one in b"\"'<>[]{}()\\:;=,/&*@#"),
    ),
    *(one.encode() for one in "İıſßﬁ\u212a\u2028\ufeff\u0301\x1c\x85😀明"),
]
_FOLDS = {ord("i"): "İ", ord("s"): "ſ", ord("k"): "\u212a"}  # Each matches its letter in a pattern.


def mutated(chance, content, others):
    tokens = TOKEN.findall(content) or [b""]
    for _ in range(chance.choice((1, 1, 2, 4))):
        numbers = [place for place, token in enumerate(tokens) if token.isdigit()]
        at, way = chance.randrange(len(tokens)), chance.randrange(8)
        if way < 2 and numbers:
            tokens[chance.choice(numbers)] = chance.choice(NUMBERS)
        elif way < 4:
            tokens[at] = chance.choice(MARKS) + tokens[at] * chance.randrange(2)
        elif way == 4:
            tokens[at] = tokens[at].decode("latin-1").translate(_FOLDS).encode()
        elif way == 5:
            del tokens[at + 1 : at + chance.choice((2, 5, len(tokens)))]
        else:
            other = TOKEN.findall(chance.choice(others))
            start = chance.randrange(len(other) + 1)
            tokens[at:at] = other[start : start + chance.randrange(1, 12)]
    return b"".join(tokens)
