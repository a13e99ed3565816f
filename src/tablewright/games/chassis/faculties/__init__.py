"""The book's faculties and prerogatives."""
