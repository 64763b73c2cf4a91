"""A push service on loopback that decrypts what it is sent and checks who signed it."""

import base64
import json
import os
import re
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat


def encoded(raw):
    return base64.urlsafe_b64encode(raw).rstrip(b"=").decode()


def decoded(text):
    return base64.urlsafe_b64decode(text + "==")


class Device:
    def __init__(self, endpoint, server_key):
        self.endpoint, self.server_key = endpoint, server_key
        self.key, self.secret = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self.messages, self.requests, self.headers = [], [], []
        self.status, self.extra_headers = 201, {}
        self.hangs = False

    @property
    def subscription(self):
        point = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": encoded(point), "auth": encoded(self.secret)}
        return {"endpoint": self.endpoint, "expirationTime": None, "keys": keys}

    @property
    def titles(self):
        return [message["title"] for message in self.messages]

    def receive(self, headers, body):
        token, key = (part.split("=", 1)[1] for part in headers["Authorization"].split(","))
        signed, _, signature = token.rpartition(".")
        halves = (int.from_bytes(decoded(signature)[at : at + 32]) for at in (0, 32))
        sender = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), decoded(key))
        sender.verify(encode_dss_signature(*halves), signed.encode(), ec.ECDSA(SHA256()))
        claims = json.loads(decoded(signed.split(".")[1]))
        assert key == self.server_key
        assert claims["aud"] == self.endpoint.rpartition("/")[0]
        assert claims["sub"].startswith(("mailto:", "https://"))
        assert 0 < claims["exp"] - time.time() <= 86400
        assert re.fullmatch(r"[\w-]{1,32}", headers["Topic"])
        self.headers.append(headers)
        self.subject = claims["sub"]
        plain = http_ece.decrypt(body, private_key=self.key, auth_secret=self.secret)
        self.messages.append(json.loads(plain))


class PushService(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.devices, self.stopping = {}, Event()

    def device(self, server_key):
        path = f"/{len(self.devices)}"
        self.devices[path] = Device(self.origin + path, server_key)
        return self.devices[path]

    def subscribe(self, player):
        device = self.device(player.get("/notifications/settings/")["push_key"])
        player.ok("POST", "/notifications/push/", device.subscription)
        return device


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        device = self.server.devices[self.path]
        body = self.rfile.read(int(self.headers["Content-Length"]))
        device.requests.append(body)
        if device.hangs:
            self.server.stopping.wait(60)
            return
        if device.status == 201:
            device.receive(self.headers, body)
        self.send_response(device.status)
        for header in device.extra_headers.items():
            self.send_header(*header)
        self.end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def running_push_service(tls=None):
    with PushService() as service:
        if tls:
            service.socket = tls.wrap_socket(service.socket, server_side=True)
        Thread(target=service.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield service
        finally:
            service.stopping.set()
            service.shutdown()
