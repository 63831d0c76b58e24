"""The one place that names the release: the wheel and the installers read it here."""

VERSION = "0.1.0"
