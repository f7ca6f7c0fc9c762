package subjects;

import java.util.NoSuchElementException;

/** A list that starts empty, so that every interesting state takes earlier calls. */
public class SinglyLinkedList {
    private static final class Link {
        final int value;
        Link next;

        Link(int value, Link next) {
            this.value = value;
            this.next = next;
        }
    }

    private Link head;
    private int size;

    public void add(int value) {
        insert(size, value);
    }

    public void insert(int index, int value) {
        if (index < 0 || index > size) {
            throw new IndexOutOfBoundsException("index " + index + ", size " + size);
        }
        if (index == 0) {
            head = new Link(value, head);
        } else {
            Link before = head;
            for (int i = 1; i < index; i++) {
                before = before.next;
            }
            before.next = new Link(value, before.next);
        }
        size++;
    }

    public boolean delete(int value) {
        Link before = null;
        for (Link link = head; link != null; link = link.next) {
            if (link.value == value) {
                if (before == null) {
                    head = link.next;
                } else {
                    before.next = link.next;
                }
                size--;
                return true;
            }
            before = link;
        }
        return false;
    }

    public int middle() {
        if (head == null) {
            throw new NoSuchElementException();
        }
        Link slow = head;
        for (Link fast = head.next; fast != null && fast.next != null; fast = fast.next.next) {
            slow = slow.next;
        }
        return slow.value;
    }

    public void reverse() {
        Link reversed = null;
        while (head != null) {
            Link next = head.next;
            head.next = reversed;
            reversed = head;
            head = next;
        }
        head = reversed;
    }

    /** Tells whether there are four or more values, each above 20 and the sum of the two before it. */
    public boolean growsLikeFibonacci() {
        if (size < 4 || head.value <= 20) {
            return false;
        }
        for (Link link = head; link.next.next != null; link = link.next) {
            if (link.next.value <= 20 || link.next.next.value != link.value + link.next.value) {
                return false;
            }
        }
        return true;
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder("[");
        for (Link link = head; link != null; link = link.next) {
            text.append(link.value).append(link.next == null ? "" : " -> ");
        }
        return text.append(']').toString();
    }
}
