package jujucli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"jtop/internal/status"
	"jtop/watch/internal/follow"
)

// Status reads JSON. That always asks for storage, which Juju 3.3 to 3.6 can refuse; the table does not.
func (c *client) Status(ctx context.Context) (follow.Reading, error) {
	if time.Now().Before(c.retryJSON) {
		return c.table(ctx)
	}
	reading, err := c.status(ctx, "--format=json")
	failed, ran := errors.AsType[*failure](err)
	if !ran || !strings.Contains(failed.stderr, "storage") {
		return reading, err
	}
	c.storageRefusal = strings.TrimPrefix(failed.stderr, "ERROR ")
	reading, err = c.table(ctx)
	if err == nil { // if the table fails too, storage was not the cause
		c.retryJSON = time.Now().Add(c.env.Timing.StorageRetry)
	}
	return reading, err
}

func (c *client) table(ctx context.Context) (follow.Reading, error) {
	reading, err := c.status(ctx, "--format=tabular", "--relations")
	reading.StorageRefused = c.storageRefusal
	return reading, err
}

func (c *client) status(ctx context.Context, flags ...string) (follow.Reading, error) {
	args := []string{"status"}
	if name := c.modelFlag(); name != "" {
		args = append(args, "-m", name)
	}
	stdout, _, err := run(ctx, c.env, append(args, flags...))
	if err != nil {
		return follow.Reading{}, err
	}
	received := time.Now()
	read, err := status.Read(bytes.NewReader(stdout), received)
	if err != nil {
		return follow.Reading{}, fmt.Errorf("cannot read the output of juju status: %w", err)
	}
	if read.Meta.Name == "" { // taken for an empty model, it would remove every entity
		return follow.Reading{}, errors.New("the output of juju status names no model")
	}
	c.pin(&read.Meta)
	return follow.Reading{
		Meta:           read.Meta,
		Entities:       slices.Values(read.Entities),
		Unreadable:     read.Unreadable,
		Notes:          read.Notes,
		Received:       received,
		ControllerTime: controllerTime(stdout, received),
	}, nil
}

// controllerTime is zero unless the output is JSON with a timestamp.
func controllerTime(output []byte, near time.Time) time.Time {
	var top struct {
		Controller struct {
			Timestamp string `json:"timestamp"`
		} `json:"controller"`
	}
	if json.Unmarshal(output, &top) != nil {
		return time.Time{}
	}
	return status.NearestTime(top.Controller.Timestamp, near)
}
