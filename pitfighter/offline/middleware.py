from django.http import HttpRequest, HttpResponseBase
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin


class LoginTagMiddleware(MiddlewareMixin):
    """Tags each reply with its login, so that the service worker drops what it kept for any other, however it ended."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        response["Login-Tag"] = salted_hmac("login tag", request.session.session_key or "").hexdigest()[:16]
        return response
