"""Build hook: the wheel takes its dependencies from requirements.txt, so they are listed once."""

from pathlib import Path
from typing import Any

from hatchling.metadata.plugin.interface import MetadataHookInterface


class RequirementsHook(MetadataHookInterface):
    def update(self, metadata: dict[str, Any]) -> None:
        listed = Path(self.root, "requirements.txt").read_text(encoding="utf-8")
        runtime, _, _ = listed.partition("# Tests only")
        lines = (line.partition("#")[0].strip() for line in runtime.splitlines())
        metadata["dependencies"] = [line for line in lines if line]
