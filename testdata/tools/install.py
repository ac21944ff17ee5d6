"""Lays out what an installer leaves behind, for tests that must run without pip."""

import argparse
import base64
import hashlib
import json
from pathlib import Path

FINDER = """\
import sys
from importlib.machinery import PathFinder
from os.path import dirname
MAPPING = {mapping!r}
class Finder:
    def find_spec(name, path=None, target=None):
        return PathFinder.find_spec(name, [dirname(MAPPING[name])]) if name in MAPPING else None
def install():
    if Finder not in sys.meta_path:
        sys.meta_path.append(Finder)
"""

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("venv", type=Path, help="a venv, or any site directory")
parser.add_argument("name")
parser.add_argument("version")
parser.add_argument("source", type=Path, help="the directory that holds the packages")
parser.add_argument("--project", type=Path, help="record this directory in direct_url.json")
parser.add_argument("--editable", choices=["path", "finder", "start"], help="write a hook in place of the files")
parser.add_argument("--commit", help="record a git install")
parser.add_argument("--installer", default="pip")
parser.add_argument("--absolute", action="store_true", help="write absolute paths into RECORD")
parser.add_argument("--requires", action="append", default=[])
parser.add_argument("--requires-python")
parser.add_argument("--script", action="append", default=[], metavar="NAME=MODULE")
args = parser.parse_args()

site = next(args.venv.glob("lib/*/site-packages"), args.venv)
source, stem = args.source.absolute(), args.name.replace("-", "_")
info = f"{stem}-{args.version}.dist-info"
if args.editable == "path":
    content = {f"__editable__.{stem}.pth": str(source)}
elif args.editable:
    packages = {init.parent.name: str(init.parent) for init in source.glob("*/__init__.py")}
    finder = f"__editable___{stem}_finder"
    content = {f"{finder}.py": FINDER.format(mapping=packages)}
    if args.editable == "start":
        content[f"__editable__.{stem}.start"] = f"{finder}:install"
    else:
        content[f"__editable__.{stem}.pth"] = f"import {finder} as f; f.install()"
else:
    content = {str(file.relative_to(source)): file.read_text() for file in source.rglob("*") if file.is_file()}

content[f"{info}/INSTALLER"] = args.installer
content[f"{info}/METADATA"] = f"Metadata-Version: 2.1\nName: {args.name}\nVersion: {args.version}\n" + "".join(
    f"Requires-Dist: {requirement}\n" for requirement in args.requires
)
if args.requires_python:
    content[f"{info}/METADATA"] += f"Requires-Python: {args.requires_python}\n"
if args.project or args.editable or args.commit:
    direct = {"url": (args.project or source).absolute().as_uri(), "dir_info": {"editable": bool(args.editable)}}
    if args.commit:
        direct = {"url": "https://git.example.invalid/acme.git", "vcs_info": {"vcs": "git", "commit_id": args.commit}}
    content[f"{info}/direct_url.json"] = json.dumps(direct)
for script in args.script:
    command, module = script.split("=")
    entry_points = content.get(f"{info}/entry_points.txt", "[console_scripts]\n")
    content[f"{info}/entry_points.txt"] = f"{entry_points}{command} = {module}:main\n"
    content[f"../../../bin/{command}"] = f"#!{args.venv.absolute()}/bin/python\nfrom {module} import main\nmain()\n"

rows = []
base = f"{site.absolute()}/" if args.absolute else ""
for name, text in content.items():
    file = site / name
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)
    if text.startswith("#!"):
        file.chmod(0o755)
    digest = base64.urlsafe_b64encode(hashlib.sha256(text.encode()).digest()).decode().rstrip("=")
    rows.append(f"{base}{name},sha256={digest},{len(text)}\n")
(site / info / "RECORD").write_text("".join(rows) + f"{base}{info}/RECORD,,\n")
