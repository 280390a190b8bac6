FROM python:3.14-slim

# "server,local" adds the embedded model, "voice" local Whisper, and "postgres" the shared store.
ARG EXTRAS=server,local

# llama.cpp's wheel needs OpenMP's runtime.
RUN apt-get update && apt-get install -y --no-install-recommends libgomp1 && rm -rf /var/lib/apt/lists/*

COPY pyproject.toml README.md LICENSE /src/
COPY brui /src/brui
COPY server /src/server
RUN pip install --no-cache-dir "/src[${EXTRAS}]" && rm -r /src

RUN useradd --uid 10001 --create-home brui && install -d -o brui /home/brui/.cache
USER 10001
ENV HOME=/home/brui
WORKDIR /app
COPY config.yaml ./

# Downloaded models are kept here.
VOLUME /home/brui/.cache
EXPOSE 8091
HEALTHCHECK CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8091); c.request('GET', '/healthz'); assert c.getresponse().status == 200"]

# On this address the server refuses to start without BRUI_API_KEY.
ENTRYPOINT ["brui", "serve", "--host", "0.0.0.0"]
