FROM python:3.11-slim

WORKDIR /source
COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt
COPY . .
RUN pip install --no-cache-dir --no-deps . \
    && useradd --system dudo \
    && install --directory --owner dudo --mode 700 /data

USER dudo
WORKDIR /data
VOLUME /data
ENV DUDO_DATA_DIR=/data PYTHONUNBUFFERED=1
EXPOSE 8000
# As process 1 it would ignore SIGTERM wherever Python sets no handler for it.
STOPSIGNAL SIGINT
ENTRYPOINT ["dudo"]
CMD ["serve", "--host", "0.0.0.0"]
