TOOLS := $(CURDIR)/.tools

.PHONY: build test race lint dist bench screenshots clean

build:
	CGO_ENABLED=0 go build -trimpath -buildvcs=auto -o jtop ./cmd/jtop

test:
	go test ./...

race:
	go test -race -timeout 30m ./...

# The second run reaches the files that are not built on Unix.
lint:
	golangci-lint run --build-tags man ./...
	GOOS=windows golangci-lint run --tests=false --disable unused,unparam ./...

dist:
	packaging/dist.sh $(TARGETS)

bench:
	JTOP_KUBE_BIN=$${JTOP_KUBE_BIN:-$$(scripts/control-plane.sh install "$(TOOLS)/kube")} && \
		export JTOP_KUBE_BIN && go run ./bench

screenshots:
	go run ./screenshots

clean:
	rm -rf jtop dist
