# docker build -t clew:0.1.0 .
# docker run --rm -u "$(id -u):$(id -g)" -v "$PWD:/work" clew:0.1.0 generate -c target/classes -o src/test/java com.example
FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -o /clew ./cmd/clew

FROM debian:13-slim
RUN apt-get update \
	&& apt-get install -y --no-install-recommends openjdk-25-jdk-headless z3 git \
	&& rm -rf /var/lib/apt/lists/*
COPY --from=build /clew /usr/local/bin/clew
# Any user may run the image, and some have no home.
ENV CLEW_CACHE=/tmp/clew-cache LANG=C.UTF-8
WORKDIR /work
ENTRYPOINT ["clew"]
