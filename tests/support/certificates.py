"""A certificate for a server on loopback, which vouches for itself."""

import ssl
import subprocess

from tests.support.environment import program


def self_signed(folder, name="localhost"):
    """Its file, its key's file, and a context to serve with."""
    certificate, key = folder / f"{name}.crt", folder / f"{name}.key"
    request = "req -x509 -nodes -days 2 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1"
    names = ["-subj", f"/CN={name}", "-addext", f"subjectAltName=DNS:{name}"]
    files = ["-out", certificate, "-keyout", key]
    subprocess.run([program("openssl"), *request.split(), *names, *files], check=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    return certificate, key, context
