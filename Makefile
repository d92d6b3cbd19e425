# `make run` and `make test` need only Go. DATA is a folder of real inputs; see docs/testing.md.
DATA ?= ../shared/data
SCENARIO ?= wreck-downtown
LINT_VERSION := 2.15.0
LINT := $(if $(findstring $(LINT_VERSION),$(shell golangci-lint version 2>/dev/null)),golangci-lint,bin/golangci-lint)

.PHONY: run build test lint conformance determinism bench bench-peers

run: build
	bin/sim run $(SCENARIO) --out out

build:
	go build -o bin/sim ./cmd/sim

test:
	go test ./...

lint: $(filter bin/%,$(LINT))
	go vet -tags conformance ./...
	$(LINT) run --build-tags conformance ./...

bin/golangci-lint:
	GOBIN="$(CURDIR)/bin" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$(LINT_VERSION)

conformance:
	AFTERMATH_DATA="$(abspath $(DATA))" go test -tags conformance -count 1 -v ./conformance

# Needs qemu-aarch64-static.
determinism:
	.ci/determinism $(wildcard $(DATA)/sumo/*/*.sumocfg)

bench:
	AFTERMATH_DATA="$(abspath $(wildcard $(DATA)))" go test -run '^$$' -bench . $(BENCH_FLAGS) ./bench

# Needs Linux, sumo, g++ and librecast-dev.
bench-peers:
	go run ./bench/peers $(if $(wildcard $(DATA)),--data "$(DATA)/sumo" --maps "$(DATA)/movingai") $(PEER_FLAGS)
