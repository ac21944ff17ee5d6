# Programs that run for a long time, and the runtimes of other languages.
environment servers python=3.10 gunicorn uvicorn celery ipykernel supervisor nodejs
environment java openjdk
