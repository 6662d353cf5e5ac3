"""JupyterHub for an nnlab class. "nnlab hub" replaces this file: put your changes in settings.py."""

import json
import os
import pwd
import shutil
import sys
from pathlib import Path
from urllib.parse import urlsplit

from jupyterhub.spawner import Spawner

c = get_config()  # noqa: F821 (JupyterHub provides it)
hub = Path(__file__).parent

# Passwords must not cross the network unencrypted, so this listens on loopback until settings.py adds TLS.
c.JupyterHub.bind_url = "http://127.0.0.1:8000"

# Students log in with their Unix names and passwords.
c.JupyterHub.authenticator_class = "pam"
c.PAMAuthenticator.allowed_groups = {"nnlab"}

sys.path.append(str(hub))
c.JupyterHub.spawner_class = "limits.LimitedSpawner"
c.Spawner.mem_limit = "2G"
c.Spawner.cmd = [str(hub / "start-student")]
c.Spawner.notebook_dir = "~/nnlab-work"
c.Spawner.default_url = "/lab/tree/00-welcome.ipynb"
c.Spawner.env_keep = []
c.Spawner.disable_user_config = True
# A whole class logs in at once.
c.Spawner.http_timeout = 180
c.Spawner.start_timeout = 180


def private_folder(spawner: Spawner) -> Path:
    """The folder for a student's sockets and temporary files."""
    return hub / "run" / str(pwd.getpwnam(spawner.user.name).pw_uid)


def remove_private_folder(spawner: Spawner) -> None:
    shutil.rmtree(private_folder(spawner), ignore_errors=True)


def make_private_folder(spawner: Spawner) -> None:
    remove_private_folder(spawner)
    folder, student = private_folder(spawner), pwd.getpwnam(spawner.user.name)
    folder.parent.mkdir(exist_ok=True)
    folder.parent.chmod(0o711)
    folder.mkdir(mode=0o700)
    os.chown(folder, student.pw_uid, student.pw_gid)


c.Spawner.pre_spawn_hook = make_private_folder
c.Spawner.post_stop_hook = remove_private_folder
c.Spawner.environment = {
    **json.loads((hub / "environment.json").read_text()),
    "TMPDIR": lambda spawner: str(private_folder(spawner)),
    "JUPYTER_RUNTIME_DIR": lambda spawner: str(private_folder(spawner)),
}

load_subconfig(str(hub / "settings.py"))  # noqa: F821 (JupyterHub provides it)

# At one address, a page that one student serves would run with the rights of another who opens it.
if "subdomain_host" not in c.JupyterHub:
    listening = urlsplit(c.JupyterHub.bind_url)
    if listening.hostname not in ("127.0.0.1", "localhost"):
        sys.exit(
            "Each student needs an address of their own, such as ann.class.example.edu. Point *.class.example.edu at this "
            f'machine, and add to {hub / "settings.py"}:\n\n    c.JupyterHub.subdomain_host = "https://class.example.edu"'
        )
    host = listening.netloc.replace(listening.hostname, "nnlab.localhost")
    c.JupyterHub.subdomain_host = f"{listening.scheme}://{host}"

# This keeps one student's page from setting another's cookies. Browsers allow it only with HTTPS.
c.JupyterHub.setdefault("cookie_host_prefix_enabled", c.JupyterHub.subdomain_host.startswith("https:"))
