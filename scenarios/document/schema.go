package document

import (
	"reflect"
	"strings"
)

// Object is a part of a JSON Schema.
type Object = map[string]any

// Schema returns the JSON Schema of the documents that decode into a struct. describe gives the
// text for a field of a struct, or nothing.
func Schema(t reflect.Type, describe func(owner reflect.Type, field string) string) Object {
	schema := schemaMaker(describe).of(t, "")
	schema["$schema"] = "https://json-schema.org/draft/2020-12/schema"
	return schema
}

type schemaMaker func(owner reflect.Type, field string) string

// of allows null throughout, since that is how a document takes an inherited value away.
func (describe schemaMaker) of(t reflect.Type, tags reflect.StructTag) Object {
	switch {
	case t == reflect.TypeFor[*Node]():
		return Object{"type": []string{"object", "null"}}
	case t.Kind() == reflect.Pointer:
		return describe.of(t.Elem(), tags)
	case isScalar(t):
		return scalarSchema(t, tags)
	case t.Kind() == reflect.Struct:
		return describe.ofStruct(t, Object{})
	case t.Kind() == reflect.Map:
		base := Object{"type": []string{"string", "null"}, "description": "The entry to start from."}
		return Object{"type": []string{"object", "null"}, "additionalProperties": describe.ofStruct(t.Elem(), Object{baseKey: base})}
	}
	item := describe.of(t.Elem(), tags)
	list := Object{"type": []string{"array", "null"}, "items": item}
	if most, ok := bound(tags, "most"); ok {
		list["maxItems"] = most
	}
	if isScalar(t.Elem()) {
		return Object{"anyOf": []Object{list, item}}
	}
	return list
}

// ofStruct adds a struct's keys to some properties.
func (describe schemaMaker) ofStruct(t reflect.Type, properties Object) Object {
	required := []string{}
	for _, f := range fieldsOf(t) {
		property, owner := describe.of(f.Type, f.Tag), t
		if len(f.Index) > 1 {
			owner = t.FieldByIndex(f.Index[:len(f.Index)-1]).Type
		}
		text := describe(owner, f.Name)
		if preset, ok := f.Tag.Lookup("default"); ok {
			text += " Default: " + preset + "."
		}
		if text != "" {
			property["description"] = strings.TrimSpace(text)
		}
		if f.required() {
			required = append(required, f.key)
		}
		properties[f.key] = property
	}
	return Object{
		"type": []string{"object", "null"}, "properties": properties,
		"required": required, "additionalProperties": false,
	}
}

func scalarSchema(t reflect.Type, tags reflect.StructTag) Object {
	zero := reflect.Zero(t)
	switch words := strings.Fields(tags.Get("oneof")); {
	case len(words) > 0:
		return Object{"enum": words}
	case parsesItself(t) || t.Kind() == reflect.String:
		return Object{"type": []string{"string", "number", "null"}}
	case t.Kind() == reflect.Bool:
		return Object{"type": []string{"boolean", "null"}}
	}
	schema := Object{"type": []string{"integer", "null"}}
	if zero.CanFloat() {
		schema["type"] = []string{"number", "null"}
	}
	for _, names := range [][2]string{{"min", "minimum"}, {"max", "maximum"}, {"above", "exclusiveMinimum"}} {
		if limit, ok := bound(tags, names[0]); ok {
			schema[names[1]] = limit
		}
	}
	return schema
}
