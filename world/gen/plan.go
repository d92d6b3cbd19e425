package gen

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/aftermath/aftermath/world/input"
)

// node is a step in its place in the tree of one run.
type node struct {
	Step
	path     string // the names from the root, parted by slashes
	parent   *node
	children []*node
	planned  bool
	retries  int
}

// planner puts the passes of a tree in order.
type planner struct {
	byPath  map[string]*node
	paths   []string // in the order listed
	waiting []wait   // the chain of steps being planned, each held up by the next
	passes  []*node
}

// wait is a step, and why the one before it in a chain cannot go on without it.
type wait struct {
	step   *node
	reason string
}

// plan returns a pipeline's passes in the order in which they run.
func plan(pipeline *Pipeline) ([]*node, error) {
	p, root := planner{byPath: map[string]*node{}}, &node{Step: Step{Pipeline: pipeline}}
	if err := p.addChildren(root); err != nil {
		return nil, err
	}
	err := p.schedule(root, "")
	return p.passes, err
}

func (p *planner) addChildren(parent *node) error {
	for _, step := range parent.Pipeline.Steps {
		n := &node{Step: step, path: path.Join(parent.path, step.Name), parent: parent}
		switch {
		case strings.Trim(step.Name, ".") == "" || strings.Contains(step.Name, "/"):
			return fmt.Errorf("a step needs a name, without a slash; it cannot be called %q", step.Name)
		case p.byPath[n.path] != nil:
			return fmt.Errorf("two steps are called %s", n.path)
		case (step.Pass == nil) == (step.Pipeline == nil):
			return fmt.Errorf("step %s must have either a pass or a pipeline", n.path)
		case parent.within(func(outer *node) bool { return outer.Pipeline == step.Pipeline }):
			return fmt.Errorf("pipeline %s contains itself", n.path)
		}
		p.byPath[n.path], p.paths, parent.children = n, append(p.paths, n.path), append(parent.children, n)
		if step.Pipeline != nil {
			if err := p.addChildren(n); err != nil {
				return err
			}
		}
	}
	return nil
}

// within reports whether a step, or any pipeline round it, passes a test.
func (n *node) within(test func(*node) bool) bool {
	return n != nil && (test(n) || n.parent.within(test))
}

// schedule plans what a step needs, then the step.
func (p *planner) schedule(n *node, reason string) error {
	if n.planned {
		return nil
	}
	first := slices.IndexFunc(p.waiting, func(w wait) bool { return w.step == n })
	if p.waiting = append(p.waiting, wait{n, reason}); first >= 0 {
		return cycleError(p.waiting[first:])
	}
	if err := p.scheduleNeeds(n); err != nil {
		return err
	}
	if err := p.scheduleAll(n.children, "contains"); err != nil {
		return err
	}
	if n.Pass != nil {
		p.passes = append(p.passes, n)
	}
	n.planned, p.waiting = true, p.waiting[:len(p.waiting)-1]
	return nil
}

func (p *planner) scheduleAll(steps []*node, reason string) error {
	for _, step := range steps {
		if err := p.schedule(step, reason); err != nil {
			return err
		}
	}
	return nil
}

// scheduleNeeds plans what a step needs. That includes what the pipelines round it need, since the step
// may have been brought forward without them.
func (p *planner) scheduleNeeds(n *node) error {
	if n.parent == nil {
		return nil
	}
	if err := p.scheduleNeeds(n.parent); err != nil {
		return err
	}
	for _, name := range n.Needs {
		needed := p.find(name, n.parent)
		if needed == nil {
			return fmt.Errorf("step %s needs %q, but there is no such step%s", n.path, name, input.Suggest(name, p.paths))
		}
		if err := p.leadUpTo(needed, n, "needs "+needed.path+", which follows"); err != nil {
			return err
		}
		if err := p.schedule(needed, "needs"); err != nil {
			return err
		}
	}
	return nil
}

// leadUpTo plans what comes before a step in each pipeline that holds it but not the step that needs it.
func (p *planner) leadUpTo(n, needer *node, reason string) error {
	group := n.parent
	if n.planned || needer.within(func(outer *node) bool { return outer == group }) {
		return nil
	}
	if err := p.leadUpTo(group, needer, reason); err != nil {
		return err
	}
	return p.scheduleAll(group.children[:slices.Index(group.children, n)], reason)
}

// find returns the step at a path from a pipeline or from any round it, or nil.
func (p *planner) find(name string, from *node) *node {
	for ; from != nil; from = from.parent {
		if found := p.byPath[path.Join(from.path, name)]; found != nil {
			return found
		}
	}
	return nil
}

func cycleError(cycle []wait) error {
	var links []string
	for _, w := range cycle[1:] {
		links = append(links, w.reason+" "+w.step.path)
	}
	return fmt.Errorf("the steps wait for each other: %s %s", cycle[0].step.path, strings.Join(links, ", which "))
}
