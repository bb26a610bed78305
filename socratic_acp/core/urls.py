"""Web addresses."""

import re
from ipaddress import ip_address
from itertools import islice
from urllib.parse import urlsplit

from socratic_acp.core.language import HAN

_URL = re.compile(r"https?://[^\s<>\"`\[\]\u3000-\u303f\uff00-\uffef“”]+", re.I)


def urls_in(text: str) -> set[str]:
    """Each address in every way that it could end, since prose puts punctuation after it."""
    found = set()
    for url in _URL.findall(text):
        ends = (end.start() for end in re.finditer(rf"\)|(?<![/=_{HAN}])[{HAN}]", url))
        found |= {url, url.rstrip(".,;:!?'*_"), *(url[:end] for end in islice(ends, 4))}
    return found


def origin(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.lower()}"


def is_loopback(url: str) -> bool:
    try:
        host = urlsplit(url).hostname or ""
        return host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False
