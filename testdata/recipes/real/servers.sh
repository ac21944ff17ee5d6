# Programs that run for a long time, and the runtimes of other languages.
environment servers python=3.12 gunicorn uvicorn celery ipykernel supervisor nodejs
environment java openjdk
