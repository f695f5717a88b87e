"""Reads back what a page would show."""

import base64
import gzip
import json
import re


def shown(html):
    packed = re.search(r'<script id="show"[^>]*>(.*?)</script>', html)[1]
    return json.loads(gzip.decompress(base64.b64decode(packed)))
