"""JupyterHub for an nnlab class. "nnlab hub" replaces this file: put your changes in settings.py."""

import json
import os
import pwd
import shutil
from pathlib import Path

c = get_config()  # noqa: F821 (JupyterHub provides it)
hub = Path(__file__).parent

# Passwords must not cross the network unencrypted, so this listens on loopback until settings.py adds TLS.
c.JupyterHub.bind_url = "http://127.0.0.1:8000"

# Students log in with their Unix names and passwords.
c.JupyterHub.authenticator_class = "pam"
c.PAMAuthenticator.allowed_groups = {"nnlab"}

c.JupyterHub.spawner_class = "localprocess"
c.Spawner.cmd = [str(hub / "start-student")]
c.Spawner.notebook_dir = "~/nnlab-work"
c.Spawner.default_url = "/lab/tree/00-welcome.ipynb"
c.Spawner.env_keep = []
c.Spawner.disable_user_config = True
# A whole class logs in at once.
c.Spawner.http_timeout = 180
c.Spawner.start_timeout = 180


def private_folder(spawner):
    """The folder for a student's sockets, temporary files and kept values."""
    return hub / "run" / str(pwd.getpwnam(spawner.user.name).pw_uid)


def remove_private_folder(spawner):
    shutil.rmtree(private_folder(spawner), ignore_errors=True)


def make_private_folder(spawner):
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
