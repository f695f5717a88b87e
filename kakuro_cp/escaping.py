"""Keeps a user's text from being taken for anything but text."""


def printable(text: str) -> str:
    """The text, with anything that could steer a terminal or break XML spelt out."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
