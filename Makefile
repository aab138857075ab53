TOOLS := $(CURDIR)/.tools

.PHONY: build test race lint api dist bench bench-smoke screenshots clean

build:
	CGO_ENABLED=0 go build -trimpath -buildvcs=auto -o jtop ./cmd/jtop

test:
	go test ./...

race:
	go test -race -timeout 30m ./...

# The second run reaches the files that are not built on Unix.
lint:
	golangci-lint run --build-tags man,smoke ./...
	GOOS=windows golangci-lint run --tests=false --disable unused,unparam ./...

api:
	scripts/check-api.sh

dist:
	packaging/dist.sh $(TARGETS)

bench:
	JTOP_KUBE_BIN=$${JTOP_KUBE_BIN:-$$(scripts/control-plane.sh install "$(TOOLS)/kube")} && \
		export JTOP_KUBE_BIN && go run ./bench

bench-smoke:
	go test -tags smoke ./bench

screenshots:
	go run ./screenshots

clean:
	rm -rf jtop dist
