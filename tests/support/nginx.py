"""deploy/nginx.conf, run for real on loopback."""

import os
import subprocess

from tests.support.processes import ROOT, Server, free_port, require

TEMPORARY_FOLDERS = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def nginx(folder, hubs):
    """A `Server` in front of two hubs. Its `tls_port` works once `folder` has a certificate."""
    port, tls_port, text = free_port(), free_port(), (ROOT / "deploy/nginx.conf").read_text()
    # Started as root, its workers would become a user who cannot enter the folder.
    user = "user root;" if os.geteuid() == 0 else ""
    here = {
        "listen 8080": f"listen 127.0.0.1:{port}",
        "listen 8443": f"listen 127.0.0.1:{tls_port}",
        "/etc/nginx/tls": str(folder),
        "/tmp/nginx.pid": f"{folder}/nginx.pid",
        "/tmp/nginx-assets": f"{folder}/nginx-assets",
        "worker_processes auto": f"{user}worker_processes 1",
        "http {": "http {" + "".join(f"{name}_temp_path {folder};" for name in TEMPORARY_FOLDERS),
        **{f"hub-{number}:8000": f"127.0.0.1:{hub.port}" for number, hub in enumerate(hubs, 1)},
    }
    for in_compose, on_loopback in here.items():
        assert in_compose in text
        text = text.replace(in_compose, on_loopback)
    (folder / "nginx.conf").write_text(text)
    program = require("nginx", how="apt-get install nginx, or brew install nginx")
    proxy = Server([program, "-e", "stderr", "-c", folder / "nginx.conf", "-g", "daemon off;"], port, folder)
    proxy.url, proxy.tls_port = f"http://127.0.0.1:{port}", tls_port
    return proxy


def make_certificate(folder):
    """Writes a self-signed certificate for 127.0.0.1 and its key, and returns the certificate's path."""
    command = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -days 1 -subj /CN=sadari"
    command += " -addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
    openssl = require("openssl", how="apt-get install openssl")
    subprocess.run([openssl, *command.split()], cwd=folder, check=True, capture_output=True)
    return folder / "fullchain.pem"
