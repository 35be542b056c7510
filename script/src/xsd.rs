//! The XML schema that gives editors completion.

use crate::grammar::{RULES, Rule};
use quick_xml::escape::escape;

/// An XSD for scenarios, files of player moves, and graphs.
pub fn xml_schema() -> String {
    let element =
        |rule: &Rule| format!("<xs:element name=\"{}\" type=\"{}\"/>\n", rule.tag(), rule.id);
    let mut xsd = String::from(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<xs:schema xmlns:xs=\"http://www.w3.org/2001/XMLSchema\">\n",
    );
    for root in Rule::roots() {
        xsd += &format!("  {}", element(root));
    }
    for rule in RULES {
        xsd +=
            &format!("  <xs:complexType name=\"{}\" mixed=\"{}\">\n", rule.id, rule.holds_text());
        xsd += &format!(
            "    <xs:annotation><xs:documentation>{}</xs:documentation></xs:annotation>\n",
            escape(rule.about)
        );
        xsd += "    <xs:choice minOccurs=\"0\" maxOccurs=\"unbounded\">\n";
        for child in rule.children() {
            xsd += &format!("      {}", element(child));
        }
        xsd += "    </xs:choice>\n";
        for (name, required) in rule.attributes() {
            let usage = if required { "required" } else { "optional" };
            xsd += &format!(
                "    <xs:attribute name=\"{name}\" type=\"xs:string\" use=\"{usage}\"/>\n"
            );
        }
        xsd += "  </xs:complexType>\n";
    }
    xsd + "</xs:schema>\n"
}
