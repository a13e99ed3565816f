"""A network that loses what one page posts, or the replies."""

from urllib.parse import parse_qs

import httpx


class Network:
    """Previews and everything fetched by GET get through, so the page can catch up meanwhile."""

    def __init__(self, page, server):
        self._context = page.context
        self._server = server
        self._fault = None
        self.posted = []
        page.context.route(lambda url: "/static/" not in url and "/preview/" not in url, self._carry)

    def loses_replies(self, proxy=None):
        """With `proxy`, a proxy answers with that status and a page of its own."""
        self._fault = True, proxy

    def loses_requests(self, proxy=None):
        self._fault = False, proxy

    def heals(self):
        self._fault = None
        for page in self._context.pages:
            page.evaluate("dispatchEvent(new Event('online'))")

    def sent(self, path):
        return [
            parse_qs(body.decode(), keep_blank_values=True) for url, body in self.posted if url.endswith(path)
        ]

    def _carry(self, route):
        request = route.request
        if request.method == "POST":
            self.posted.append((request.url, request.post_data_buffer))
        if request.method != "POST" or not self._fault:
            return route.fallback()
        arrives, proxy = self._fault
        if arrives:
            self._deliver(request.url, request.post_data_buffer, request.all_headers())
        if proxy:
            return route.fulfill(
                status=proxy, content_type="text/html", body="<html><h1>Bad Gateway</h1></html>"
            )
        return route.abort()

    def _deliver(self, url, body, headers):
        """Not through the browser, which would keep the reply's cookies."""
        direct = self._server.direct
        host = self._server.url.removeprefix("http://")
        return httpx.post(
            url.replace(self._server.url, direct),
            content=body,
            headers=headers | {"host": host},
            trust_env=False,
        )
