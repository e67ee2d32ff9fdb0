"""The Java runtime that METEOR needs."""

import os
import subprocess
from functools import cache

JAVA_COMMAND = ("java", "-Xmx2G")
VERSION_TIMEOUT_SECONDS = 60
# METEOR prints numbers in the default locale, and reads text in the default encoding.
LOCALE_OPTIONS = (
    "-Duser.language=en -Duser.country=US -Duser.language.format=en -Duser.country.format=US "
    "-Dfile.encoding=UTF-8"
)


def build_java_environment() -> dict[str, str]:
    """_JAVA_OPTIONS overrides both JAVA_TOOL_OPTIONS and the command line."""
    return os.environ | {"_JAVA_OPTIONS": f"{os.environ.get('_JAVA_OPTIONS', '')} {LOCALE_OPTIONS}"}


@cache
def is_java_available() -> bool:
    """Run `java -version`, because macOS without a JDK has a stub that only prints an error."""
    try:
        result = subprocess.run(
            [*JAVA_COMMAND, "-version"],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=VERSION_TIMEOUT_SECONDS,
        )
    except (OSError, subprocess.TimeoutExpired):
        return False
    return result.returncode == 0 and b'version "' in result.stdout + result.stderr
