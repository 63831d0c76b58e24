"""Downloads one file, carrying on from where an earlier attempt stopped."""

import hashlib
from collections.abc import Generator
from pathlib import Path

import httpx

from kouyi.downloads.catalogue import File
from kouyi.errors import KouyiError

_TIMEOUT_SECONDS = 30


def fetch(url: str, file: File, target: Path) -> Generator[int, None, None]:
    """Yields the number of bytes on disk as it grows. When it ends, `target` has the right checksum."""
    have = target.stat().st_size if target.exists() else 0
    yield min(have, file.size)
    if have < file.size:
        try:
            yield from _download(url, target, have, file.size)
        except httpx.HTTPStatusError as error:
            raise KouyiError(
                f"{url} answered {error.response.status_code} {error.response.reason_phrase}. Try again later, "
                "or get the model another way and use `kouyi models add FOLDER`."
            ) from error
        except httpx.HTTPError as error:
            raise _interrupted(url, str(error) or "no answer") from error
    with target.open("rb") as stored:
        checksum = hashlib.file_digest(stored, "sha256").hexdigest()
    if checksum != file.sha256:
        target.unlink()
        raise KouyiError(
            f"{file.name} arrived with the wrong checksum, and was deleted. "
            "If this network has a sign-in page, sign in first; then try again."
        )


def _download(url: str, target: Path, have: int, size: int) -> Generator[int, None, None]:
    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={have}-"} if have else {})
    with httpx.stream("GET", url, headers=headers, follow_redirects=True, timeout=_TIMEOUT_SECONDS) as response:
        response.raise_for_status()
        resumed = response.status_code == httpx.codes.PARTIAL_CONTENT
        if response.headers.get("Content-Type", "").startswith("text/html"):  # must not replace what has arrived
            raise _interrupted(url, "a web page came in its place, perhaps this network's sign-in page")
        with target.open("ab" if resumed else "wb") as stored:
            for chunk in response.iter_bytes():
                stored.write(chunk)
                if stored.tell() > size:
                    return
                yield stored.tell()
            if stored.tell() < size:
                raise _interrupted(url, "it ended early")


def _interrupted(url: str, reason: str) -> KouyiError:
    return KouyiError(
        f"The download from {httpx.URL(url).host} failed ({reason}). "
        "Check the connection and try again: it will carry on from where it stopped."
    )
