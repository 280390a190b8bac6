"""One log line for each request, and Prometheus metrics. Neither holds any text that a caller sent."""

import logging
import os
from dataclasses import dataclass, field
from http import HTTPMethod
from time import perf_counter

import prometheus_client as prometheus
from prometheus_client.multiprocess import MultiProcessCollector
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route, WebSocketRoute
from starlette.types import Scope

WORKERS_FOLDER = "PROMETHEUS_MULTIPROC_DIR"
HUNG_UP = 499
_BUCKETS_S = (0.005, 0.025, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300)

log = logging.getLogger("brui.server")


@dataclass(slots=True)
class RequestRecord:
    """What is known about one request. Routes add to it through `record_of`."""

    started_s: float = field(default_factory=perf_counter)
    answered_s: float | None = None
    status: int | None = None
    target: str = ""
    """A name from the configuration, never one that only the caller gave."""
    error: str = ""
    passed_over: list[tuple[str, int]] = field(default_factory=list)
    """The targets that failed before `target` was tried, each with its status."""


def record_of(scope: Scope) -> RequestRecord:
    record: RequestRecord = scope["brui.record"]
    return record


class Monitor:
    def __init__(self) -> None:
        self.registry = registry = prometheus.CollectorRegistry()
        prometheus.ProcessCollector(registry=registry)
        self._open = prometheus.Gauge(
            "brui_open_requests", "Requests in progress.", registry=registry, multiprocess_mode="livesum"
        )
        self._requests = prometheus.Counter(
            "brui_requests", "Finished requests.", ["route", "target", "status", "error"], registry=registry
        )
        self._fallbacks = prometheus.Counter(
            "brui_fallbacks", "Failures that led to a fallback.", ["target", "status"], registry=registry
        )
        self._first_byte, self._duration = (
            prometheus.Histogram(name, text, ["route", "target"], registry=registry, buckets=_BUCKETS_S)
            for name, text in [
                ("brui_first_byte_seconds", "Time until the reply began."),
                ("brui_request_duration_seconds", "Time until the reply ended."),
            ]
        )

    def begin(self, scope: Scope) -> RequestRecord:
        self._open.inc()
        scope["brui.record"] = record = RequestRecord()
        return record

    def end(self, scope: Scope, record: RequestRecord) -> None:
        duration_s = perf_counter() - record.started_s
        # The route's pattern stands in for the path, which may hold anything.
        route = scope["route"].path if isinstance(scope.get("route"), Route | WebSocketRoute) else "-"
        status = record.status or HUNG_UP
        self._open.dec()
        self._requests.labels(route, record.target, status, record.error).inc()
        self._duration.labels(route, record.target).observe(duration_s)
        if record.answered_s is not None:
            self._first_byte.labels(route, record.target).observe(record.answered_s - record.started_s)
        details = f" target={record.target}" if record.target else ""
        for target, failure in record.passed_over:
            self._fallbacks.labels(target, failure).inc()
            details += f" after={target}:{failure}"
        if record.error:
            details += f" error={record.error}"
        method = scope.get("method", "GET")
        method = method if method in HTTPMethod.__members__ else "-"
        log.info("%s %s %d %.1fms%s", method, route, status, duration_s * 1000, details)

    async def metrics(self, request: Request) -> Response:
        registry = self.registry
        if WORKERS_FOLDER in os.environ:
            registry = prometheus.CollectorRegistry()
            MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
        return Response(prometheus.generate_latest(registry), media_type=prometheus.CONTENT_TYPE_PLAIN_0_0_4)
