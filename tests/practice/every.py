"""Every check, by name."""

from helpers.practice import check

CHECKS = {name: each for name, each in vars(check).items() if not name.startswith("_")}
