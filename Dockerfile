FROM python:3.13-slim AS build
WORKDIR /src
COPY . .
RUN python -m venv /opt/firststrike \
    && /opt/firststrike/bin/pip install --no-cache-dir --constraint requirements.txt '.[postgres]'

FROM python:3.13-slim
COPY --from=build /opt/firststrike /opt/firststrike
RUN useradd --uid 10001 firststrike && install -d -o firststrike -m 700 /data
USER firststrike
WORKDIR /data
VOLUME /data
ENV PATH=/opt/firststrike/bin:$PATH
ENTRYPOINT ["firststrike"]
CMD ["run"]
