"""What each of the page's modules needs, read from its source.

The formatter gives imports one spelling, so patterns find them. Should one be missed, its file is merely
fetched later. tests/api/test_assets.py compares the graph with what a JavaScript engine reads.
"""

import posixpath
import re
from collections.abc import Iterable, Mapping, Sequence

# In the path of a wording, this stands for the viewer's language.
ANY_LANGUAGE = "*"

_STATIC_IMPORT = re.compile(r'^(?:import|(?:import|export) [^;"(=]+ from) "(\.[^"]+)"', re.MULTILINE)
_DYNAMIC_IMPORT = re.compile(r'\bimport\(\s*"(\.[^"]+)"\s*\)')
_NEED = re.compile(r"^need(Styles|Words|EveryLanguage)\(([^)]*)\)", re.MULTILINE)
_STRING = re.compile(r'"([^"]+)"')


class ImportGraph:
    """Modules, style sheets and wordings, each by its path under /assets/."""

    def __init__(self, modules: Mapping[str, str], languages: Sequence[str]) -> None:
        self._modules = modules
        self._languages = languages
        self._needs = {path: self._read_needs(path) for path in modules}

    def closure(self, roots: Iterable[str]) -> list[str]:
        """The roots and all that they need before they can run, nearest first."""
        paths = list(dict.fromkeys(roots))
        seen = set(paths)
        for path in paths:
            new = [need for need in self._needs.get(path, ()) if need not in seen]
            seen.update(new)
            paths += new
        return paths

    def with_preloads(self, path: str, loaded: Sequence[str]) -> str:
        """The module's code, with each `import(…)` passed to `withPreloads` in ui/loading.js.

        That call lists what the import will need, except what this module and those in `loaded` brought.
        """

        def wrapped(call: re.Match[str]) -> str:
            present = set(self.closure([path, *loaded]))
            _, *needs = self.closure([_resolve(path, call[1])])
            return f'withPreloads({call[0]},"{" ".join(sorted(set(needs) - present))}")'

        return _DYNAMIC_IMPORT.sub(wrapped, self._modules[path])

    def _read_needs(self, path: str) -> list[str]:
        code = self._modules[path]
        needs = [_resolve(path, relative) for relative in _STATIC_IMPORT.findall(code)]
        for kind, arguments in _NEED.findall(code):
            names = _STRING.findall(arguments)
            languages = self._languages if kind == "EveryLanguage" else [ANY_LANGUAGE]
            words = [words_path(lang, area) for lang in languages for area in names]
            needs += names if kind == "Styles" else words
        return list(dict.fromkeys(needs))


def words_path(lang: str, area: str) -> str:
    return f"words/{lang}/{area}.json"


def _resolve(importer: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), relative))
