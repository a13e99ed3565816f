"""nginx on loopback, set up exactly as the manual says, with a certificate made for the occasion."""

import os
import re
import shutil
import socket
import ssl
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

MANUAL = Path(__file__).parents[2] / "docs" / "hosting.md"
PUBLIC = "table.example.org"


def find_nginx():
    return shutil.which("openssl") and shutil.which(
        "nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin"
    )


@contextmanager
def nginx(folder, port, upstream):
    subprocess.run(
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout key.pem"
        f" -out certificate.pem -subj /CN={PUBLIC} -addext subjectAltName=IP:127.0.0.1".split(),
        cwd=folder,
        check=True,
        capture_output=True,
    )
    block = re.search(r"```nginx\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[1]
    block = block.replace("listen 443", f"listen 127.0.0.1:{port}").replace(":8000", f":{upstream}")
    scratch = " ".join(
        f"{use}_temp_path {use};" for use in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {}"
        f" http {{ access_log off; {scratch} {block.replace('/etc/ssl/table', str(folder))} }}"
    )
    with subprocess.Popen([find_nginx(), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            while process.poll() is None:
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.02)
            yield ssl.create_default_context(cafile=folder / "certificate.pem")
        finally:
            process.kill()
