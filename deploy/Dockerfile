# From the checkout: docker build -f deploy/Dockerfile -t fiftytwo .

FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/fiftytwo \
    && /opt/fiftytwo/bin/pip install --no-cache-dir "/source[postgresql]"

FROM python:3.11-slim
COPY --from=build /opt/fiftytwo /opt/fiftytwo
RUN useradd --uid 5252 --no-create-home fiftytwo \
    && install -d -o fiftytwo -m 700 /data
ENV PATH=/opt/fiftytwo/bin:$PATH \
    FIFTYTWO_DATA=/data \
    FIFTYTWO_CACHE=/data/cache
USER 5252
VOLUME /data
EXPOSE 5252
HEALTHCHECK --start-period=30s CMD ["python", "-c", "import urllib.request as web; web.urlopen('http://127.0.0.1:5252/healthz')"]
ENTRYPOINT ["fiftytwo"]
CMD ["serve", "--host", "0.0.0.0"]
